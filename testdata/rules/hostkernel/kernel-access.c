#include <CL/cl.h>

static const char *source =
    "__kernel void copy(__global int *from, __global int *to, int add) {\n"
    "    if (add) to[0] += from[0]; else to[0] = from[0];\n"
    "}\n";

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

void run(cl_context context, cl_command_queue queue) {
    size_t one = 1;
    int data = 0, add = 0;
    cl_kernel kernel = make(context, "copy");
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof data, &data, NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, sizeof data, &data, NULL);
    clSetKernelArg(kernel, 0, sizeof in, &in);
    clSetKernelArg(kernel, 1, sizeof out, &out);
    clSetKernelArg(kernel, 2, sizeof add, &add);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL);

    add = 1;
    clSetKernelArg(kernel, 2, sizeof add, &add);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL); // want kernel-access "reads 'out', which was created CL_MEM_WRITE_ONLY; note 5"

    clSetKernelArg(kernel, 1, sizeof in, &in);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL); // want kernel-access "writes 'in', which was created CL_MEM_READ_ONLY"
}
