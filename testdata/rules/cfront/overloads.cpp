#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <cmath>
#include <vector>

void list_of_one(cl_command_queue queue, cl_kernel kernel) {
    const std::vector<size_t> one = {1}, zeroes(1);
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, one.data(), nullptr, 0, nullptr, nullptr);
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, zeroes.data(), nullptr, 0, nullptr, nullptr); // want work-size
}

void math_of_floats(cl::Context context, float x, real_t unseen) {
    cl::Kernel kernel(cl::Program(context, "kernel void k(float gain) {}", true), "k");
    kernel.setArg(0, std::sqrt(2.f));
    kernel.setArg(0, exp(-x) * std::pow(x, 2.f));
    kernel.setArg(0, std::floor(unseen));
    kernel.setArg(0, CL_M_PI_F);
    kernel.setArg(0, CL_FLT_MAX);
    kernel.setArg(0, FLT_MAX);
    kernel.setArg(0, 2 * M_PI * x);   // want arg-size
    kernel.setArg(0, CL_ULONG_MAX);   // want arg-size
    kernel.setArg(0, CL_M_PI);        // want arg-size
    kernel.setArg(0, std::sqrt(2));   // want arg-size
    kernel.setArg(0, std::pow(x, 2)); // want arg-size
}
