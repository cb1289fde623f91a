#include <CL/cl.h>

// Launches a kernel with 16 work-items on 16 ints. Only this option makes an index with SHIFT pass the end.
static void launch(cl_context context, cl_command_queue queue, const char *text, size_t length, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, &length, NULL);
    clBuildProgram(program, 0, NULL, "-DSHIFT=1", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    size_t n = 16;
    cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(cl_int), NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof out, &out);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
}
