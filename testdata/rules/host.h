// What the tests in host/ share.
#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N 64
#define BYTES (N * sizeof(int))
#define NO_EVENTS 0, NULL, NULL
#define OUT_OF_ORDER CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE

#define BUFFER(context) clCreateBuffer(context, CL_MEM_READ_WRITE, BYTES, NULL, NULL)
#define OVER(context, memory, size) clCreateBuffer(context, CL_MEM_USE_HOST_PTR, size, memory, NULL)
#define QUEUE(context, device, flags) clCreateCommandQueue(context, device, flags, NULL)
#define MAP(queue, mem, flags) ((int *)clEnqueueMapBuffer(queue, mem, CL_TRUE, flags, 0, BYTES, NO_EVENTS, NULL))
#define UNMAP(queue, mem, pointer) clEnqueueUnmapMemObject(queue, mem, pointer, NO_EVENTS)
#define READ(queue, mem, blocking, to) clEnqueueReadBuffer(queue, mem, blocking, 0, BYTES, to, NO_EVENTS)
#define WRITE(queue, mem, blocking, from) clEnqueueWriteBuffer(queue, mem, blocking, 0, BYTES, from, NO_EVENTS)
#define COPY(queue, from, to) clEnqueueCopyBuffer(queue, from, to, 0, 0, BYTES, NO_EVENTS)
#define SET(kernel, index, mem) clSetKernelArg(kernel, index, sizeof(cl_mem), &(mem))
#define LAUNCH(queue, kernel) clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, NULL, NO_EVENTS)

static const size_t all_items[] = {N};

static inline cl_kernel kernel_named(cl_context context, const char *name) {
    const char *text =
        "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }\n"
        "kernel void bump(global int *v) { v[get_global_id(0)] += 1; }\n"
        "kernel void find(global const int *in, global int *at) { if (in[get_global_id(0)] == 7) *at = 1; }\n"
        "kernel void copy(global const int *in, global int *out) { size_t i = get_global_id(0); out[i] = in[i]; }\n";
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    if (!program || clBuildProgram(program, 0, NULL, NULL, NULL, NULL)) exit(1);
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clReleaseProgram(program);
    return kernel;
}

// Code that the analysis cannot see.
void unseen(void *anything);
