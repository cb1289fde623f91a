#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static cl_kernel load(cl_context c, const char *name) {
    char *text = calloc(1, 4096);
    fread(text, 1, 4095, fopen(name, "r"));
    cl_program p = clCreateProgramWithSource(c, 1, (const char **)&text, NULL, NULL);
    clBuildProgram(p, 0, NULL, "", NULL, NULL);
    return clCreateKernel(p, "k", NULL);
}

void run(cl_context c, float factor) {
    clSetKernelArg(load(c, "generated/scale.cl"), 1, sizeof factor, &factor); // want arg-index "assumes file 7"
    clSetKernelArg(load(c, "../shift.cl"), 1, sizeof factor, &factor);        // want arg-index "error: "
}
