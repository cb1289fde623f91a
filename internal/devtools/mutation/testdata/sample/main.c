#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

int main(void)
{
    char text[4096] = "";
    const char *source = text;
    fread(text, 1, sizeof text - 1, fopen("sum.cl", "r"));
    cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
    cl_device_id device;
    clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    if (clBuildProgram(program, 1, &device, NULL, NULL, NULL) != CL_SUCCESS)
        return 1;
    cl_kernel sum = clCreateKernel(program, "sum", NULL);
    int got[6], want[6] = {-10, 105, -5, 105, -5, 105}, count = 6, right = 0;
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof got, NULL, NULL);
    size_t items = 8;
    clSetKernelArg(sum, 0, sizeof out, &out);
    clSetKernelArg(sum, 1, sizeof count, &count);
    clEnqueueNDRangeKernel(queue, sum, 1, NULL, &items, NULL, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof got, got, 0, NULL, NULL);
    for (int i = 0; i < count; i++) {
        if (got[i] == want[i])
            right++;
        else
            printf("element %d is %d\n", i, got[i]);
    }
    return right != count;
}
