#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

cl::Buffer make();

int main() {
    float data[4] = {};
    cl::Context context(CL_DEVICE_TYPE_ALL);
    cl::CommandQueue queue(context);
    cl::Context::setDefault(context);
    queue.enqueueWriteBuffer(make(), CL_TRUE, 0, sizeof data, data);
}
