#include <CL/cl.h>
#include <stdlib.h>

static const char *source =
    "__kernel void k(__global float *data, image2d_t picture, __local float *scratch, float gain, int n, long wide) {}";

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

static void set(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    clSetKernelArg(kernel, index, size, value); // want arg-type "'value' has type int"
}

static void set_member(cl_kernel kernel, cl_uint index, size_t size, const void *member) {
    clSetKernelArg(kernel, index, size, member);
}

void members(cl_context context) {
    struct { int n; int gain; } settings = {1, 2};
    cl_kernel kernel = make(context, "k");
    set_member(kernel, 4, sizeof(int), &settings.n);
    set_member(kernel, 3, sizeof(int), &settings.gain); // want arg-type "argument 3 of 'k' ('float gain') takes a value of type float"
}

void run(cl_context context, int n, float gain, double exact) {
    cl_kernel kernel = make(context, "k");
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_mem image = clCreateImage2D(context, CL_MEM_READ_ONLY, &format, 8, 8, 0, NULL, NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL), none = NULL;
    float *host = calloc(16, sizeof(float));

    clSetKernelArg(kernel, 0, sizeof image, &image);      // want arg-type "takes a buffer, but 'image' is an image"
    clSetKernelArg(kernel, 0, sizeof host, &host);        // want arg-type "'host' points to host memory"
    clSetKernelArg(kernel, 0, 16 * sizeof(float), host);  // want arg-type "host data of type float"
    clSetKernelArg(kernel, 0, 16 * sizeof(float), NULL);  // want arg-type "a size of local memory"
    clSetKernelArg(kernel, 1, sizeof buffer, &buffer);    // want arg-type "takes an image2d_t, but 'buffer' is a buffer"
    clSetKernelArg(kernel, 2, sizeof buffer, &buffer);    // want arg-type "NULL value"
    clSetKernelArg(kernel, 3, sizeof(float), &exact);     // want arg-type "'exact' has type double"
    clSetKernelArg(kernel, 4, sizeof gain, &gain);        // want arg-type "'gain' has type float"
    clSetKernelArg(kernel, 4, sizeof(int), NULL);         // want arg-type "is given NULL"
    clSetKernelArg(kernel, 5, sizeof buffer, &buffer);    // want arg-type "'buffer' is a buffer"
    set(kernel, 3, sizeof n, &n);

    unsigned count = 4;
    size_t low_bytes = 4;
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    clSetKernelArg(kernel, 0, sizeof none, &none);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL);
    clSetKernelArg(kernel, 1, sizeof image, &image);
    clSetKernelArg(kernel, 2, 64, NULL);
    clSetKernelArg(kernel, 4, sizeof count, &count);
    clSetKernelArg(kernel, 4, sizeof(int), &low_bytes);
    set(kernel, 3, sizeof gain, &gain);
}

static void set_as_handle(cl_kernel kernel, cl_uint index, size_t size, void *value) {
    cl_mem *any = value;
    clSetKernelArg(kernel, index, size, any);
}

void number_through_handle_pointer(cl_context context, int n) {
    set_as_handle(make(context, "k"), 4, sizeof n, &n);
}

void bits_of_a_float(cl_context context) {
    union { float number; cl_uint bits; } gain = {2.0f};
    clSetKernelArg(make(context, "k"), 3, sizeof gain.bits, &gain.bits);
}

void shared_memory(cl_context context) {
    float *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
    clSetKernelArgSVMPointer(make(context, "k"), 0, shared);
    clSetKernelArgSVMPointer(make(context, "k"), 0, &shared); // want arg-type "the address of the variable 'shared'"
}
