/* The OpenCL set-up that the benchmark's programs share. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static void need(cl_int status) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        exit(3);
    }
}

static cl_device_id first_device(cl_device_type type) {
    cl_platform_id platforms[8];
    cl_uint count;
    need(clGetPlatformIDs(8, platforms, &count));
    for (cl_uint i = 0; i < count && i < 8; i++) {
        cl_device_id found;
        if (clGetDeviceIDs(platforms[i], type, 1, &found, NULL) == CL_SUCCESS) return found;
    }
    return NULL;
}

static void start(void) {
    cl_int status;
    device = first_device(CL_DEVICE_TYPE_GPU);
    if (!device) device = first_device(CL_DEVICE_TYPE_ALL);
    char name[256];
    need(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
    printf("device: %s\n", name);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    need(status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    need(status);
}

static void stop(void) {
    need(clReleaseCommandQueue(queue));
    need(clReleaseContext(context));
}

static cl_kernel build(const char *text, const char *options, const char *name) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &status);
    need(status);
    need(clBuildProgram(program, 1, &device, options, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, name, &status);
    need(status);
    need(clReleaseProgram(program));
    return kernel;
}

static cl_mem buffer(cl_mem_flags flags, size_t bytes, void *content) {
    cl_int status;
    cl_mem made = clCreateBuffer(context, flags | (content ? CL_MEM_COPY_HOST_PTR : 0), bytes, content, &status);
    need(status);
    return made;
}
