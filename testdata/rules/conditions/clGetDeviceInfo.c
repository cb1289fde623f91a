#include "../conditions.h"

void legal(void) {
    cl_ulong bytes;
    clGetDeviceInfo(device_number(0), CL_DEVICE_GLOBAL_MEM_SIZE, sizeof bytes, &bytes, NULL);
}

// CL_INVALID_DEVICE: a handle that is no device
void no_device(void) {
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    char name[256];
    clGetDeviceInfo((cl_device_id)platform, CL_DEVICE_NAME, sizeof name, name, NULL); // want handle-type
}

// CL_INVALID_VALUE: a number that is no query
void no_query(void) {
    char name[256];
    clGetDeviceInfo(device_number(0), 7, sizeof name, name, NULL); // want invalid-argument
}

// CL_INVALID_VALUE: less room than the answer takes
void too_small(void) {
    cl_uint bytes;
    clGetDeviceInfo(device_number(0), CL_DEVICE_GLOBAL_MEM_SIZE, sizeof bytes, &bytes, NULL); // want info-size
}
