// Only a binary is loaded, and its source is in the project.
#include <CL/cl.h>

void run(cl_context context, cl_device_id device, const unsigned char *bytes, size_t size, double by) {
    cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &bytes, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "scale", NULL);
    clSetKernelArg(kernel, 1, sizeof by, &by); // want arg-size "assumes name-match"
}
