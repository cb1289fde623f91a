#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <sstream>
#include <string>

static std::string text() { return "kernel void k(global int *v) { v[get_global_id(0)] = N; }"; }

void dangling(cl_context context) {
    const char *source = text().c_str();
    clCreateProgramWithSource(context, 1, &source, nullptr, nullptr); // want kernel-source
}

void streamed() {
    cl::Context context(CL_DEVICE_TYPE_GPU);
    std::ostringstream source;
    source << "#define N " << 4 << std::endl << text();
    cl::Program program(context, source.str(), true);
    cl::Kernel kernel(program, "j"); // want kernel-name
}

void arguments() {
    cl::Context context(CL_DEVICE_TYPE_GPU);
    cl::CommandQueue queue(context);
    cl::Program::Sources sources;
    const std::string first = "kernel void k(global int *v, ", second = "int n, local int *room) {}";
    sources.push_back({first.c_str(), first.length()});
    sources.emplace_back(second);
    cl::Program program(context, sources);
    program.build();
    cl::Buffer buffer(context, 0, 64);
    cl::Kernel kernel(program, "k");
    kernel.setArg(0, buffer);
    kernel.setArg(1, first.size()); // want arg-size
    kernel.setArg(2, buffer); // want arg-type
    cl::KernelFunctor<cl::Buffer, int> launch(program, "k");
    launch(cl::EnqueueArgs(queue, cl::NDRange(16)), buffer, 16); // want arg-unset
}
