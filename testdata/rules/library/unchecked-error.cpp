#include <CL/opencl.hpp>
#include <stdexcept>
#include <vector>

// Without exceptions, statuses are the user's to test. Those of the binding's own calls are not.
void checked() {
    cl_int err;
    std::vector<cl::Platform> platforms;
    if (cl::Platform::get(&platforms) != CL_SUCCESS) return;
    cl::Context context(CL_DEVICE_TYPE_GPU, nullptr, nullptr, nullptr, &err);
    if (err) return;
    cl::CommandQueue queue(context, 0, &err);
    if (err) throw std::runtime_error("queue");
    std::vector<int> values(16);
    cl::Buffer buffer(queue, values.begin(), values.end(), true, false, &err), copy = buffer;
    if (err) return;
    cl::Program program(context, "kernel void k(global int *v) {}", true, &err);
    if (err) return;
    cl::Buffer by_handle(context, 0, 16);
    if (!by_handle()) return;
    if (cl::copy(queue, copy, values.begin(), values.end()) < 0) return;
}

void unchecked() {
    cl::Context context(CL_DEVICE_TYPE_GPU); // want unchecked-error
    cl::CommandQueue queue(context); // want unchecked-error
    cl::CommandQueue copy = queue;
    copy.finish(); // want unchecked-error
}
