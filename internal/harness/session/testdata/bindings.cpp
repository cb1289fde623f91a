// A fault behind the C++ bindings, whose frames are inlined when it is optimised.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

int main() {
    cl::Context context(CL_DEVICE_TYPE_ALL);
    cl::CommandQueue queue(context);
    cl::Buffer small(context, CL_MEM_READ_WRITE, 16);
    std::vector<int> values(16);
    int status = queue.enqueueWriteBuffer(small, CL_TRUE, 0, 64, values.data()); // want bindings buffer-range
    return status != CL_SUCCESS;
}
