// The other argument is set by code that needs a switch.
#include <CL/cl.h>

cl_kernel scale;

void create(cl_program program) { scale = clCreateKernel(program, "scale", NULL); }

void launch(cl_command_queue queue, cl_mem v, size_t n) {
    clSetKernelArg(scale, 0, sizeof v, &v);
    clEnqueueNDRangeKernel(queue, scale, 1, NULL, &n, NULL, 0, NULL, NULL);
}

#ifdef WITH_GPU
void prepare(float by) { clSetKernelArg(scale, 1, sizeof by, &by); }
#endif
