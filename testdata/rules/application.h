// What the tests in application/ share. None has a main, so each function is analysed apart from the others.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const kernel_text =
    "kernel void fill(global int *out, int value) { out[get_global_id(0)] = value; }\n"
    "kernel void shift(global int *out, long by) { out[get_global_id(0)] += by; }\n"
    "kernel void blend(global float *out, global const float *in, float part) { size_t i = get_global_id(0); out[i] = in[i] * part; }\n";

static inline cl_program built(cl_context context) {
    const char *text = kernel_text;
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return program;
}

#define SET(kernel, index, value) clSetKernelArg(kernel, index, sizeof(value), &value)
#define LAUNCH(queue, kernel, items) clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(items), NULL, 0, NULL, NULL)
