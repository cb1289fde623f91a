#include <CL/cl.h>

cl_device_id tested(const cl_context_properties *properties) {
    cl_context context = clCreateContextFromType(properties, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL);
    size_t bytes;
    cl_device_id device;
    clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &bytes);
    if (bytes > sizeof device) return NULL;
    clGetContextInfo(context, CL_CONTEXT_DEVICES, bytes, &device, NULL);
    return device;
}

cl_device_id untested(const cl_context_properties *properties) {
    cl_context context = clCreateContextFromType(properties, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL);
    size_t bytes;
    cl_device_id device;
    clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &bytes);
    clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, NULL); // want info-size "room for 1 device"
    return device;
}
