#include <CL/cl.h>
#include <stdlib.h>

static const char *source =
    "kernel void any(void) {}\n"
    "kernel __attribute__((reqd_work_group_size(64, 1, 1))) void fixed(void) {}\n";

static cl_kernel build(cl_context ctx, const char *name, const char *options) {
    cl_program program = clCreateProgramWithSource(ctx, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, options, NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

void arrays(cl_command_queue q, cl_kernel kernel) {
    size_t two[2] = {64, 64}, one = 8, zero = 0, half[2];
    int narrow[2] = {64, 64};
    half[0] = 64;
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, two, &one, 0, NULL, NULL);
    clEnqueueNDRangeKernel(q, kernel, 2, NULL, two, NULL, 0, NULL, NULL);
    clEnqueueNDRangeKernel(q, kernel, 2, NULL, two, &one, 0, NULL, NULL); // want work-size "the launch has 2 dimensions, but the local size 'one' has 1 entry"
    clEnqueueNDRangeKernel(q, kernel, 2, NULL, half, NULL, 0, NULL, NULL); // want work-size "entry 1 of the global size 'half' is never set"
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, (size_t *)narrow, NULL, 0, NULL, NULL); // want work-size "is made of int"
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, two, &zero, 0, NULL, NULL); // want work-size "the local size is 0"
    clEnqueueNDRangeKernel(q, kernel, 0, NULL, two, NULL, 0, NULL, NULL); // want work-size "0 dimensions"
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, &zero, NULL, 0, NULL, NULL);
}

void multiples(cl_context ctx, cl_command_queue q, cl_kernel unknown) {
    size_t global = 1000, local = 64;
    clEnqueueNDRangeKernel(q, build(ctx, "any", "-cl-std=CL2.0"), 1, NULL, &global, &local, 0, NULL, NULL);
    clEnqueueNDRangeKernel(q, build(ctx, "any", NULL), 1, NULL, &global, &local, 0, NULL, NULL); // want work-size "error: the global size 1000 is not a multiple of the local size 64"
    clEnqueueNDRangeKernel(q, build(ctx, "any", "-cl-std=CL2.0 -cl-uniform-work-group-size"), 1, NULL, &global, &local, 0, NULL, NULL); // want work-size "error: "
    clEnqueueNDRangeKernel(q, unknown, 1, NULL, &global, &local, 0, NULL, NULL); // want work-size "warning: "
}

void inputs(cl_context ctx, cl_command_queue q, cl_device_id device, const char *text, size_t given) {
    cl_kernel kernel = build(ctx, "any", "");
    size_t n = atoi(text), local = 64, padded = (n + local - 1) / local * local, power = 1 << 20, limit;
    clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, &power, &limit, 0, NULL, NULL);
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, &given, &local, 0, NULL, NULL);
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, &padded, &local, 0, NULL, NULL);
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, &n, &local, 0, NULL, NULL); // want work-size "warning: with n = "
    if (n % 64 == 0)
        clEnqueueNDRangeKernel(q, kernel, 1, NULL, &n, &local, 0, NULL, NULL);
}

void required(cl_context ctx, cl_command_queue q) {
    cl_kernel kernel = build(ctx, "fixed", "");
    size_t global = 1024, right = 64, wrong = 32;
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, &global, &right, 0, NULL, NULL);
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, &global, &wrong, 0, NULL, NULL); // want work-size "error: 'fixed' requires work-groups of 64 x 1 x 1"
    clEnqueueNDRangeKernel(q, kernel, 1, NULL, &global, NULL, 0, NULL, NULL); // want work-size "the local size is NULL"
}
