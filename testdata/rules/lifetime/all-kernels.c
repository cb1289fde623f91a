#include "../host.h"

static cl_program two_kernels(cl_context c) {
    const char *text = "kernel void a(global int *v) { *v = 1; }\nkernel void b(global int *v) { *v = 2; }\n";
    cl_program program = clCreateProgramWithSource(c, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return program;
}

void each_released_once(cl_context c) {
    cl_kernel kernels[8];
    cl_uint n;
    clCreateKernelsInProgram(two_kernels(c), 8, kernels, &n);
    for (cl_uint i = 0; i < n; i++) clReleaseKernel(kernels[i]);
}

void one_released_twice(cl_context c) {
    cl_kernel kernels[2];
    clCreateKernelsInProgram(two_kernels(c), 2, kernels, NULL);
    clReleaseKernel(kernels[1]);
    clReleaseKernel(kernels[1]); // want use-after-release "kernel"
}

void too_little_room(cl_context c) {
    cl_kernel kernel;
    clCreateKernelsInProgram(two_kernels(c), 1, &kernel, NULL); // want list-count "has 2 kernels"
}

void built_again(cl_context c, int release) {
    cl_program program = two_kernels(c);
    cl_kernel kernel = clCreateKernel(program, "a", NULL);
    if (release) {
        clReleaseKernel(kernel);
        clBuildProgram(program, 0, NULL, "-DFAST", NULL, NULL);
    } else {
        clBuildProgram(program, 0, NULL, "-DFAST", NULL, NULL); // want invalid-argument "the kernel 'a' is attached"
    }
}
