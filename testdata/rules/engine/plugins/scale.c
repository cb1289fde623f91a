#include <CL/cl.h>

extern cl_kernel current;
extern cl_program program;

void scale_set(double by) {
    clSetKernelArg(current, 1, sizeof by, &by); // want arg-size
}

void scale_open(void) { current = clCreateKernel(program, "scale", NULL); }
