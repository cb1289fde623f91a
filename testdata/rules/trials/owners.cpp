// Mappings and transfers whose owners are C++ objects.
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <algorithm>
#include <memory>
#include <numeric>
#include <vector>

template <class T> struct Mapped {
    cl::CommandQueue &queue;
    const cl::Buffer &buffer;
    T *data;

    Mapped(cl::CommandQueue &q, const cl::Buffer &b) : queue(q), buffer(b) {
        data = static_cast<T *>(queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, 64 * sizeof(T)));
    }
    ~Mapped() { queue.enqueueUnmapMemObject(buffer, data); }
};

float largest(cl::CommandQueue &queue, cl::Buffer &buffer) {
    Mapped<float> view(queue, buffer);
    return *std::max_element(view.data, view.data + 64);
}

float largest_of_a_temporary(cl::CommandQueue &queue, cl::Buffer &buffer) {
    float *data = Mapped<float>(queue, buffer).data;
    return *std::max_element(data, data + 64); // want use-after-unmap
}

void last_owner_unmaps(cl::CommandQueue &queue, cl::Buffer &buffer) {
    std::shared_ptr<float> kept;
    {
        auto *data = static_cast<float *>(queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_WRITE, 0, 256));
        kept = std::shared_ptr<float>(data, [&](float *p) { queue.enqueueUnmapMemObject(buffer, p); });
    }
    *kept = 1;
}

cl_ulong total_time(cl::Context &context, cl::Kernel &kernel) {
    cl::CommandQueue queue(context, CL_QUEUE_PROFILING_ENABLE);
    std::vector<cl::Event> runs(3);
    for (auto &run : runs) queue.enqueueNDRangeKernel(kernel, cl::NullRange, 64, cl::NullRange, nullptr, &run);
    runs.front().wait();
    return std::accumulate(runs.begin(), runs.end(), cl_ulong{0}, [](cl_ulong sum, const cl::Event &run) {
        return sum + run.getProfilingInfo<CL_PROFILING_COMMAND_END>(); // want profiling
    });
}
