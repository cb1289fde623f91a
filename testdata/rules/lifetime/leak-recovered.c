// A program's handle may be dropped, and got back from its kernel for the release.
#include <CL/cl.h>

static cl_kernel build(cl_context context, const char *text) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return clCreateKernel(program, "step", NULL);
}

static cl_kernel build_variant(cl_context context, const char *text) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return clCreateKernel(program, "step", NULL);
}

static cl_kernel build_for_good(cl_context context, const char *text) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL); // want leak
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return clCreateKernel(program, "step", NULL);
}

static void destroy(cl_kernel kernel) {
    cl_program program;
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
}

void one(cl_context context, const char *text) { destroy(build(context, text)); }

void many(cl_context context, const char **texts) {
    cl_kernel kernels[100];
    for (int i = 0; i < 100; i++) kernels[i] = build_variant(context, texts[i]);
    for (int i = 99; i >= 0; i--) destroy(kernels[i]);
}

void kernel_only(cl_context context, const char *text) { clReleaseKernel(build_for_good(context, text)); }
