#include <CL/cl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *text = "kernel void pad(global float *v) { v[get_global_id(0)] = 0; }\n"   // want kernel-bounds
                          "kernel void power(global float *v) { v[get_global_id(0)] = 0; }\n" // want kernel-bounds
                          "kernel void fits(global float *v) { v[get_global_id(0)] = 0; }\n";

static void launch(cl_context context, cl_command_queue queue, const char *name, size_t floats, size_t items) {
    size_t group = 64;
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, strndup(name, 15), NULL);
    cl_mem buffer = clCreateBuffer(context, 0, floats * sizeof(float), NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL);
}

void run(cl_context context, cl_command_queue queue, const char *argument) {
    size_t n = atoi(argument), up = n, down = n;
    while (up % 64)
        up++;
    while (down % 64 != 0)
        down--;
    launch(context, queue, "pad", n, up);
    launch(context, queue, "fits", up, up);
    launch(context, queue, "fits", n, down);
    launch(context, queue, "power", 100, 1 << (int)ceil(log(100) / log(2)));
    launch(context, queue, "fits", 128, fmax(100, 128));
}

void pad_by_negation(cl_context context, cl_command_queue queue, const char *argument, void *data) {
    unsigned n = atoi(argument);
    cl_mem buffer = clCreateBuffer(context, 0, n + (~n + 1) % 64, NULL, NULL);
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, n, data, 0, NULL, NULL);
    launch(context, queue, "fits", n + (-n & 63), n + (-n & 63));
}
