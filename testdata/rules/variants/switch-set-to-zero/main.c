#include <CL/cl.h>
#include <stdio.h>

#define SCRATCH 0

void prepare(cl_context context, cl_mem buffer) {
    char text[4096] = {0}, options[32];
    const char *source = text;
    fread(text, 1, sizeof text - 1, fopen("scale.cl", "r"));
    snprintf(options, sizeof options, "-DSCRATCH=%d", SCRATCH);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, options, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "scale", NULL);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
#if SCRATCH
    clSetKernelArg(kernel, 1, 256, NULL);
#endif
}
