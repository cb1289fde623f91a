#include "../conditions.h"

void legal(void) {
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    cl_device_id device = device_number(0);
    cl_context_properties list[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE, 0};
    clCreateContext(list, 1, &device, NULL, NULL, NULL);
}

// CL_INVALID_PLATFORM: the platform among the properties is none
void no_platform(void) {
    cl_device_id device = device_number(0);
    cl_context_properties list[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)device, 0};
    clCreateContext(list, 1, &device, NULL, NULL, NULL); // want handle-type
}

// CL_INVALID_PROPERTY: a name that is no property of a context
void no_property(void) {
    cl_device_id device = device_number(0);
    cl_context_properties list[] = {CL_CONTEXT_DEVICES, (cl_context_properties)device, 0};
    clCreateContext(list, 1, &device, NULL, NULL, NULL); // want invalid-argument
}

// CL_INVALID_PROPERTY: a value that its property cannot have
void bad_value(void) {
    cl_device_id device = device_number(0);
    cl_context_properties list[] = {CL_CONTEXT_INTEROP_USER_SYNC, 2, 0};
    clCreateContext(list, 1, &device, NULL, NULL, NULL); // want invalid-argument
}

// CL_INVALID_PROPERTY: one property twice
void twice(void) {
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    cl_device_id device = device_number(0);
    cl_context_properties list[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    clCreateContext(list, 1, &device, NULL, NULL, NULL); // want invalid-argument
}

// CL_INVALID_VALUE: NULL for the devices
void no_list(void) {
    clCreateContext(NULL, 1, NULL, NULL, NULL, NULL); // want list-count
}

// CL_INVALID_VALUE: a count of 0
void no_count(void) {
    cl_device_id device = device_number(0);
    clCreateContext(NULL, 0, &device, NULL, NULL, NULL); // want list-count
}

// CL_INVALID_VALUE: data for a callback that is not given
void no_callback(void) {
    cl_device_id device = device_number(0);
    cl_int status;
    clCreateContext(NULL, 1, &device, NULL, &status, NULL); // want invalid-argument
}

// CL_INVALID_DEVICE: an entry that is no device
void no_device(void) {
    cl_device_id devices[2] = {device_number(0)};
    clCreateContext(NULL, 2, devices, NULL, NULL, NULL); // want uninit-handle
}
