#include "../conditions.h"

void legal(void) {
    SET_UP;
    cl_program program = program_of(context, "kernel void k(queue_t q) {}");
    clBuildProgram(program, 0, NULL, "-cl-std=CL2.0", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, OUT_OF_ORDER | CL_QUEUE_ON_DEVICE, 0};
    cl_command_queue on_device = clCreateCommandQueueWithProperties(context, device, list, NULL);
    clSetKernelArg(kernel, 0, sizeof on_device, &on_device);
    cl_mem none = NULL;
    SET(kernel_of(context, "kernel void k(global int *p) {}"), 0, none);
}

// CL_INVALID_KERNEL: a handle that is no kernel
void no_kernel(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(global int *p) {}");
    cl_mem buffer = BUFFER(context);
    clReleaseKernel(kernel);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer); // want use-after-release
}

// CL_INVALID_ARG_INDEX: an index past the last parameter
void no_parameter(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(global int *p) {}");
    cl_mem buffer = BUFFER(context);
    clSetKernelArg(kernel, 1, sizeof buffer, &buffer); // want arg-index
}

// CL_INVALID_CONTEXT: an object of another context
void other_context(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(global int *p) {}");
    cl_mem buffer = BUFFER(context_of(device));
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer); // want context-mismatch
}

// CL_INVALID_MEM_OBJECT: NULL where an object is needed
void null_value(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(read_only image2d_t in) {}");
    clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL); // want arg-type
}

// CL_INVALID_MEM_OBJECT: the address of NULL where an object is needed
void null_handle(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(read_only image2d_t in) {}");
    cl_mem image = NULL;
    clSetKernelArg(kernel, 0, sizeof image, &image); // want invalid-argument
}

// CL_INVALID_MEM_OBJECT: the address of something that is no memory object
void no_object(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(global int *p) {}");
    int data[N] = {0}, *start = data;
    clSetKernelArg(kernel, 0, sizeof start, &start); // want arg-type
}

// CL_INVALID_MEM_OBJECT: a memory object of the wrong kind
void other_kind(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(read_only image2d_t in) {}");
    cl_mem buffer = BUFFER(context);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer); // want arg-type
}

// CL_INVALID_SAMPLER: something else for a sampler
void no_sampler(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(sampler_t s) {}");
    cl_mem buffer = BUFFER(context);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer); // want arg-type
}

// CL_INVALID_DEVICE_QUEUE: something else for a queue on the device
void host_queue(void) {
    SET_UP;
    cl_program program = program_of(context, "kernel void k(queue_t q) {}");
    clBuildProgram(program, 0, NULL, "-cl-std=CL2.0", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    clSetKernelArg(kernel, 0, sizeof queue, &queue); // want arg-type
}

// CL_INVALID_ARG_SIZE: another size than a memory object's handle has
void memory_size(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(global int *p) {}");
    cl_mem buffer = BUFFER(context);
    clSetKernelArg(kernel, 0, 4, &buffer); // want arg-size
}

// CL_INVALID_ARG_SIZE: another size than a sampler's handle has
void sampler_size(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(sampler_t s) {}");
    cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, NULL);
    clSetKernelArg(kernel, 0, 4, &sampler); // want arg-size
}

// CL_INVALID_ARG_SIZE: another size than a queue's handle has
void queue_size(void) {
    SET_UP;
    cl_program program = program_of(context, "kernel void k(queue_t q) {}");
    clBuildProgram(program, 0, NULL, "-cl-std=CL2.0", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, OUT_OF_ORDER | CL_QUEUE_ON_DEVICE, 0};
    cl_command_queue on_device = clCreateCommandQueueWithProperties(context, device, list, NULL);
    clSetKernelArg(kernel, 0, 4, &on_device); // want arg-size
}

// CL_INVALID_ARG_SIZE: no bytes of local memory
void empty_local(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(local int *p) {}");
    clSetKernelArg(kernel, 0, 0, NULL); // want arg-size
}

// CL_INVALID_ARG_SIZE: another size than the parameter's type has
void value_size(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(float x) {}");
    double x = 1;
    clSetKernelArg(kernel, 0, sizeof x, &x); // want arg-size
}

// CL_INVALID_ARG_VALUE: an image that kernels may only write, for one that is read
void unreadable(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(read_only image2d_t in) {}");
    cl_mem image = image_of(context, CL_MEM_WRITE_ONLY);
    clSetKernelArg(kernel, 0, sizeof image, &image); // want kernel-access
}

// CL_INVALID_ARG_VALUE: an image that kernels may only read, for one that is written
void unwritable(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(write_only image2d_t out) {}");
    cl_mem image = image_of(context, CL_MEM_READ_ONLY);
    clSetKernelArg(kernel, 0, sizeof image, &image); // want kernel-access
}
