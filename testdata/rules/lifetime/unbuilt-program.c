#include "../host.h"

#define SOURCE(c) clCreateProgramWithSource(c, 1, &text, NULL, NULL)

cl_kernel from_source(cl_context c, const char *text) {
    cl_program p = SOURCE(c);
    return clCreateKernel(p, "k", NULL); // want unbuilt-program "never built"
}

cl_kernel from_binary(cl_context c, cl_device_id d, const unsigned char *binary, size_t size) {
    cl_program p = clCreateProgramWithBinary(c, 1, &d, &size, &binary, NULL, NULL);
    return clCreateKernel(p, "k", NULL); // want unbuilt-program "a binary needs it too"
}

cl_kernel only_compiled(cl_context c, const char *text) {
    cl_program p = SOURCE(c);
    clCompileProgram(p, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL);
    return clCreateKernel(p, "k", NULL); // want unbuilt-program "not linked"
}

cl_kernel linked(cl_context c, const char *text) {
    cl_program p = SOURCE(c);
    clCompileProgram(p, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL);
    return clCreateKernel(clLinkProgram(c, 0, NULL, NULL, 1, &p, NULL, NULL, NULL), "k", NULL);
}

cl_kernel built_elsewhere(cl_context c, const char *text) {
    cl_program p = SOURCE(c);
    unseen(p);
    return clCreateKernel(p, "k", NULL);
}

cl_kernel for_an_fpga(cl_platform_id platform, cl_context c, const unsigned char *binary, size_t size) {
    cl_device_id d;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &d, NULL);
    cl_program p = clCreateProgramWithBinary(c, 1, &d, &size, &binary, NULL, NULL);
    return clCreateKernel(p, "k", NULL);
}

cl_kernel asked_for_its_type(cl_context c, cl_device_id d, const unsigned char *binary, size_t size) {
    cl_device_type type;
    clGetDeviceInfo(d, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    cl_program p = clCreateProgramWithBinary(c, 1, &d, &size, &binary, NULL, NULL);
    if (type & CL_DEVICE_TYPE_ACCELERATOR) return clCreateKernel(p, "k", NULL);
    return clCreateKernel(p, "k", NULL); // want unbuilt-program "error: "
}

cl_kernel source_for_an_accelerator(const cl_context_properties *platform, const char *text) {
    cl_program p = SOURCE(clCreateContextFromType(platform, CL_DEVICE_TYPE_ACCELERATOR, NULL, NULL, NULL));
    return clCreateKernel(p, "k", NULL); // want unbuilt-program "never built"
}

cl_kernel binary_for_a_gpu(cl_platform_id platform, cl_context c, const unsigned char *binary, size_t size) {
    cl_device_id d;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &d, NULL);
    cl_program p = clCreateProgramWithBinary(c, 1, &d, &size, &binary, NULL, NULL);
    return clCreateKernel(p, "k", NULL); // want unbuilt-program "error: "
}
