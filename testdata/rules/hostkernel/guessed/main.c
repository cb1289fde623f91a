#include <CL/cl.h>

void run(cl_program program, double gain) {
    cl_kernel scale = clCreateKernel(program, "scale", NULL);
    clSetKernelArg(scale, 1, sizeof gain, &gain); // want arg-size "warning: "

    cl_kernel shift = clCreateKernel(program, "shift", NULL);
    clSetKernelArg(shift, 0, sizeof gain, &gain);
    clCreateKernel(program, "elsewhere", NULL);
}
