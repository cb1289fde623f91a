#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <map>

// The keys are the only copies of the mapped addresses.
int main() {
    cl::Context context(CL_DEVICE_TYPE_DEFAULT);
    cl::CommandQueue queue(context);
    std::map<void *, cl::Buffer> mapped;
    for (int i = 0; i < 40; i++) {
        cl::Buffer buffer(context, CL_MEM_ALLOC_HOST_PTR, 64);
        mapped[queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_WRITE, 0, 64)] = buffer;
    }
    for (auto &entry : mapped) queue.enqueueUnmapMemObject(entry.second, entry.first);
}
