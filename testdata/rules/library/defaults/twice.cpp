#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

int main() {
    float data[4] = {};
    cl::Context first(CL_DEVICE_TYPE_ALL), second(CL_DEVICE_TYPE_ALL);
    cl::CommandQueue queue(first), other(second);
    cl::Context::setDefault(first);
    cl::Context::setDefault(second);
    cl::CommandQueue::setDefault(queue);
    cl::CommandQueue::setDefault(other);
    cl::Buffer buffer(CL_MEM_READ_WRITE, sizeof data);
    queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, sizeof data, data);
    cl::enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof data, data);
}
