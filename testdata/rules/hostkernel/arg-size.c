#include <CL/cl.h>

static const char *source =
    "typedef struct { float3 at; float mass; } body;\n"
    "__kernel void k(int n, float3 up, body b, __global float *data, __local float *scratch) {}";

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

void wrong(cl_context context, cl_mem data, size_t n) {
    cl_kernel kernel = make(context, "k");
    float up[3] = {0, 0, 1};
    struct { float at[3], mass; } b = {0};
    clSetKernelArg(kernel, 0, sizeof n, &n);              // want arg-size "('int n') takes 4 bytes, but is given 8 bytes of 'n'"
    clSetKernelArg(kernel, 1, sizeof up, up);             // want arg-size "pass a cl_float3"
    clSetKernelArg(kernel, 2, sizeof b, &b);              // want arg-size "'mass' is at offset 12 on the host and 16 on the device"
    clSetKernelArg(kernel, 3, sizeof(float), &data);      // want arg-size "the size of the handle"
    clSetKernelArg(kernel, 3, n * sizeof(float), &data);  // want arg-size "the size of the handle"
    clSetKernelArg(kernel, 4, 0, NULL);                   // want arg-size "warning: "
}

void right(cl_context context, cl_mem data, unsigned n, size_t size) {
    cl_kernel kernel = make(context, "k");
    cl_float4 up = {{0, 0, 1}};
    struct { cl_float3 at; float mass; } b = {0};
    clSetKernelArg(kernel, 0, sizeof(float), &n);
    clSetKernelArg(kernel, 0, size, &n);
    clSetKernelArg(kernel, 1, sizeof up, &up);
    clSetKernelArg(kernel, 2, sizeof b, &b);
    clSetKernelArg(kernel, 3, sizeof(void *), &data);
    clSetKernelArg(kernel, 4, n * sizeof(float), NULL);
}
