/* The set-up that the test programs share. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;

static void need(cl_int code) {
    if (code != CL_SUCCESS) {
        fprintf(stderr, "status %d\n", code);
        exit(2);
    }
}

static void start(void) {
    need(clGetPlatformIDs(1, &platform, NULL));
    need(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    need(status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    need(status);
}

static cl_kernel build(const char *text, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &status);
    need(status);
    need(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, name, &status);
    need(status);
    need(clReleaseProgram(program));
    return kernel;
}

static cl_mem buffer(size_t bytes, void *content) {
    cl_mem made = clCreateBuffer(context, content ? CL_MEM_COPY_HOST_PTR : 0, bytes, content, &status);
    need(status);
    return made;
}
