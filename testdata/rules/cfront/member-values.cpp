// A member that is only ever given some constants holds one of them, even where no caller is seen.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

static const char *text = "kernel void f(global int *a) { a[0] = 0; }";

struct Target {
    Target(int version) : dialect(120), width(version > 2 ? 8 : 4), level(120) {
        if (version > 1) dialect = version > 2 ? 300 : 200;
        if (version > 3) level = 200;
    }
    int &anyLevel() { return level; }
    cl::Context context;
    int dialect, width, level;
};

cl::Kernel byRange(const Target &target) {
    cl::Program program(target.context, text);
    if (target.dialect >= 200) program.build("-cl-std=CL2.0");
    else if (target.dialect >= 120) program.build("-cl-std=CL1.2");
    return cl::Kernel(program, "f");
}

cl::Kernel byValue(const Target &target) {
    cl::Program program(target.context, text);
    switch (target.width) {
    case 4: program.build("-DW=4"); break;
    case 8: program.build("-DW=8"); break;
    }
    return cl::Kernel(program, "f");
}

cl::Kernel lacksOne(const Target &target) {
    cl::Program program(target.context, text);
    if (target.dialect >= 200) program.build("-cl-std=CL2.0");
    return cl::Kernel(program, "f"); // want unbuilt-program
}

cl::Kernel byOpenMember(const Target &target) {
    cl::Program program(target.context, text);
    if (target.level >= 120) program.build();
    return cl::Kernel(program, "f"); // want unbuilt-program
}
