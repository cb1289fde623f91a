#include <CL/cl.h>

extern cl_kernel current;
extern cl_program program;

void shift_set(cl_long by) {
    clSetKernelArg(current, 1, sizeof by, &by);
}

void shift_open(void) { current = clCreateKernel(program, "shift", NULL); }
