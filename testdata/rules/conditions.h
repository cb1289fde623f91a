// What the tests in conditions/ share: valid objects, and handles that are valid no longer.
#include "host.h"

static inline cl_device_id device_number(int index) {
    cl_platform_id platform;
    cl_device_id devices[2];
    cl_uint count;
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, &count) || count <= index) exit(1);
    return devices[index];
}

static inline cl_context context_of(cl_device_id device) { return clCreateContext(NULL, 1, &device, NULL, NULL, NULL); }

static inline cl_program program_of(cl_context context, const char *text) { return clCreateProgramWithSource(context, 1, &text, NULL, NULL); }

static inline cl_kernel kernel_of(cl_context context, const char *text) {
    cl_program program = program_of(context, text);
    if (clBuildProgram(program, 0, NULL, NULL, NULL, NULL)) exit(1);
    return clCreateKernel(program, "k", NULL);
}

static inline cl_mem image_of(cl_context context, cl_mem_flags flags) {
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    return clCreateImage2D(context, flags, &format, 4, 4, 0, NULL, NULL);
}

#define EMPTY "kernel void k(void) {}"

#define SET_UP                                  \
    cl_device_id device = device_number(0);     \
    cl_context context = context_of(device);    \
    cl_command_queue queue = QUEUE(context, device, 0)
