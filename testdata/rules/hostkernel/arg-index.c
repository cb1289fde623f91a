#include <CL/cl.h>

static const char *source = "__kernel void pair(int a, int b) {}";

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

static void launch(cl_command_queue queue, cl_kernel kernel) {
    size_t one = 1;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL);
}

void counted(cl_context context, cl_command_queue queue, int value) {
    cl_kernel kernel = make(context, "pair");
    for (cl_uint i = 0; i < 2; i++)
        clSetKernelArg(kernel, i, sizeof value, &value);
    launch(queue, kernel);
}

void from_one(cl_context context, cl_command_queue queue, int value) {
    cl_kernel kernel = make(context, "pair");
    cl_uint i = 0;
    clSetKernelArg(kernel, ++i, sizeof value, &value);
    clSetKernelArg(kernel, ++i, sizeof value, &value); // want arg-index "argument 2 is set, but kernel 'pair' has 2 parameters"
    clSetKernelArg(kernel, ++i, sizeof value, &value);
    launch(queue, kernel);
}
