#include <CL/cl.h>
#include <stdio.h>

void run(cl_context context, cl_command_queue queue, float *data) {
    static char text[4096];
    const char *source = text;
    size_t length = fread(text, 1, sizeof text, fopen("fill.cl", "r"));
    cl_program program = clCreateProgramWithSource(context, 1, &source, &length, NULL);
    clBuildProgram(program, 0, NULL, "-DTAPS=3", NULL, NULL);
    cl_kernel fill = clCreateKernel(program, "fill", NULL), tick = clCreateKernel(program, "tick", NULL);
    int n = 1000;
    cl_mem out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof(float), data, NULL);
    size_t half = 500, one = 1;
    clSetKernelArg(fill, 0, sizeof out, &out);
    clSetKernelArg(fill, 1, sizeof n, &n);
    clEnqueueNDRangeKernel(queue, fill, 1, NULL, &half, NULL, 0, NULL, NULL);
    clEnqueueNDRangeKernel(queue, fill, 1, &half, &half, NULL, 0, NULL, NULL);
    clSetKernelArg(tick, 0, sizeof out, &out);
    clSetKernelArg(tick, 1, sizeof n, &n);
    clEnqueueNDRangeKernel(queue, tick, 1, NULL, &one, NULL, 0, NULL, NULL);
}
