#include <CL/cl.h>

static const char *source = "__kernel void sum(int n, __local int *scratch) {}";

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

void set_rest(cl_kernel kernel);

void launches(cl_context context, cl_command_queue queue, int n, cl_uint index) {
    size_t one = 1;
    cl_kernel kernel = make(context, "sum");
    clSetKernelArg(kernel, 0, sizeof n, &n);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL); // want arg-unset "argument 1 ('scratch') was never set"
    clSetKernelArg(kernel, 1, 64, NULL);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL);

    cl_kernel second = make(context, "sum");
    clEnqueueNDRangeKernel(queue, second, 1, NULL, &one, NULL, 0, NULL, NULL); // want arg-unset "none of its 2 arguments"

    cl_kernel handed_on = make(context, "sum");
    set_rest(handed_on);
    clEnqueueNDRangeKernel(queue, handed_on, 1, NULL, &one, NULL, 0, NULL, NULL);
}

void set_too_early(cl_context context, cl_command_queue queue) {
    size_t one = 1;
    int n;
    cl_kernel kernel = make(context, "sum");
    clSetKernelArg(kernel, 0, sizeof n, &n); // want arg-unset "'n' has no value yet"
    clSetKernelArg(kernel, 1, 64, NULL);
    for (n = 0; n < 2; n++)
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL);
}
