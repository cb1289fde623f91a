#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <sstream>
#include <string>

void joined(cl::Program &program, int width, bool fast) {
    std::string options = "-D WIDTH=" + std::to_string(width);
    if (fast) options += " -cl-fast-relaxed-math";
    program.build(options.c_str());
}

void streamed(cl::Program &program, int width) {
    std::ostringstream options;
    options << "-D WIDTH=" << width << " -cl-fast-math";
    program.build(options.str().c_str()); // want invalid-argument "'-cl-fast-math' does not exist"
}

void linked(const cl::Context &context) {
    cl::Program first(context, "int one(void) { return 1; }"), second(context, "int one(void); kernel void k(global int *v) { *v = one(); }");
    first.compile();
    second.compile();
    cl::Program whole = cl::linkProgram(first, second);
    whole.build(); // want invalid-argument "comes from the linker"
    cl::Kernel kernel(whole, "k");
}
