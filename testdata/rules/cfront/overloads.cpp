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

template <class T> T ask(cl_device_id device, cl_device_info name) {
    T answer;
    clGetDeviceInfo(device, name, sizeof answer, &answer, NULL);
    return answer;
}
template <> std::string ask(cl_device_id device, cl_device_info name) {
    char answer[256];
    clGetDeviceInfo(device, name, sizeof answer, answer, NULL);
    return answer;
}

void specialised_by_its_result(cl_device_id device) {
    ask<std::string>(device, CL_DEVICE_NAME);
    ask<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
}
