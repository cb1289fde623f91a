#include "../conditions.h"

void legal(void) {
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    cl_uint count;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU, 0, NULL, &count);
}

// CL_INVALID_PLATFORM: a handle that is no platform
void no_platform(void) {
    cl_platform_id platform;
    cl_uint count;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count); // want uninit-handle
}

// CL_INVALID_DEVICE_TYPE: a number that is no type of device
void no_type(void) {
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    cl_uint count;
    clGetDeviceIDs(platform, 64, 0, NULL, &count); // want invalid-argument
}

// CL_INVALID_VALUE: a list with room for none
void no_room(void) {
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    cl_device_id device;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, &device, NULL); // want list-count
}

// CL_INVALID_VALUE: neither a list nor a count to fill
void no_output(void) {
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, NULL); // want list-count
}
