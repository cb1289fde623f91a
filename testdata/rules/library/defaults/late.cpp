#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

int main() {
    float data[4] = {};
    cl::Context context(CL_DEVICE_TYPE_ALL);
    cl::CommandQueue queue(context);
    cl::Buffer early(CL_MEM_READ_WRITE, sizeof data);
    cl::Context::setDefault(context);
    cl::Buffer buffer(CL_MEM_READ_WRITE, sizeof data);
    queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, sizeof data, data); // want context-mismatch
}
