#include <CL/cl.h>

void named(cl_platform_id platform, cl_device_id device) {
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    clCreateContextFromType(properties, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL);
    clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
}

void no_properties(void) {
    clCreateContextFromType(NULL, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL); // want null-platform "warning: "
}

void empty_properties(void) {
    cl_context_properties properties[] = {0};
    clCreateContextFromType(properties, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL); // want null-platform
}

void no_platform(cl_device_id *device) {
    clGetDeviceIDs(NULL, CL_DEVICE_TYPE_GPU, 1, device, NULL); // want null-platform
}
