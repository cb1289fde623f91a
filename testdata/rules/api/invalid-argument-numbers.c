#include "../host.h"
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

void device_types(cl_platform_id platform, cl_uint *count) {
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL & ~CL_DEVICE_TYPE_CPU, 0, NULL, count);
    clGetDeviceIDs(platform, ~(cl_device_type)CL_DEVICE_TYPE_CPU, 0, NULL, count);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CUSTOM | CL_DEVICE_TYPE_DEFAULT, 0, NULL, count);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU & CL_DEVICE_TYPE_GPU, 0, NULL, count); // want invalid-argument "the device type is 0"
    clGetDeviceIDs(platform, 100, 0, NULL, count);                                    // want invalid-argument "the device type is 100"
    clGetDeviceIDs(platform, CL_DEVICE_TYPE, 0, NULL, count);                         // want invalid-argument "is not a cl_device_type"
}

#define WAVE_SIZE_OF_A_VENDOR 0xAB10

void queries(cl_device_id device, cl_uint *answer) {
    clGetDeviceInfo(device, 0x4003, sizeof *answer, answer, NULL);
    clGetDeviceInfo(device, WAVE_SIZE_OF_A_VENDOR, sizeof *answer, answer, NULL);
    clGetDeviceInfo(device, 0x1200, sizeof *answer, answer, NULL);
    clGetDeviceInfo(device, 0x9999, sizeof *answer, answer, NULL);                 // want invalid-argument "warning: param_name is 39321"
    clGetDeviceInfo(device, sizeof *answer, CL_DEVICE_VENDOR_ID, answer, NULL);    // want invalid-argument "error: param_name is 4"
    clGetDeviceInfo((cl_device_id)1, CL_DEVICE_VENDOR_ID, 4, answer, NULL);        // want handle-type "is the number 1"
}

#define CONTEXT(...) { cl_context_properties list[] = {__VA_ARGS__, 0}; clCreateContext(list, 1, &device, NULL, NULL, NULL); }

void contexts(cl_platform_id platform, cl_device_id device, cl_context_properties gl, cl_context_properties display) {
    cl_platform_id later;
    CONTEXT(CL_GL_CONTEXT_KHR, gl, CL_GLX_DISPLAY_KHR, display, CL_CONTEXT_PLATFORM, (cl_context_properties)platform)
    CONTEXT(0x10000000, gl, CL_CONTEXT_OFFLINE_DEVICES_AMD, 1, CL_PRINTF_BUFFERSIZE_ARM, 4096)
    CONTEXT(CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE)     // want invalid-argument "CL_QUEUE_PROPERTIES, which is no property of clCreateContext"
    CONTEXT(CL_DEVICE_TYPE, CL_DEVICE_TYPE_GPU)                 // want invalid-argument "is no property"
    CONTEXT(CL_CONTEXT_PLATFORM, (cl_context_properties)later)  // want invalid-argument "never set"
    CONTEXT(CL_CONTEXT_PLATFORM, 0)                             // want null-platform "the value of CL_CONTEXT_PLATFORM is NULL"
}

#define LIST(...) { cl_queue_properties list[] = {__VA_ARGS__, 0}; clCreateCommandQueueWithProperties(context, device, list, NULL); }

void queues(cl_context context, cl_device_id device, cl_queue_properties flags) {
    cl_queue_properties timed[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    QUEUE(context, device, CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL);
    QUEUE(context, device, 64);    // want invalid-argument "the queue's flags are 64"
    QUEUE(context, device, timed); // want invalid-argument "is an address"
    LIST(CL_QUEUE_SIZE, 16384, CL_QUEUE_PROPERTIES, OUT_OF_ORDER | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT)
    LIST(CL_QUEUE_PROPERTIES, flags, CL_QUEUE_SIZE, 16384)
    LIST(CL_QUEUE_PRIORITY_KHR, CL_QUEUE_PRIORITY_LOW_KHR, CL_QUEUE_THROTTLE_KHR, CL_QUEUE_THROTTLE_MED_KHR, CL_QUEUE_FAMILY_INTEL, 0)
    LIST(CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE)                        // want invalid-argument "always out of order"
    LIST(CL_QUEUE_PROPERTIES, OUT_OF_ORDER | CL_QUEUE_ON_DEVICE_DEFAULT) // want invalid-argument "without CL_QUEUE_ON_DEVICE"
    LIST(CL_QUEUE_SIZE, 16384)                                           // want invalid-argument "for a queue on the host"
    LIST(CL_QUEUE_PRIORITY_KHR, 3)                                       // want invalid-argument "CL_QUEUE_PRIORITY_KHR is given the value 3"
    LIST(CL_QUEUE_DEVICE, (cl_queue_properties)device)                   // want invalid-argument "is no property"
}

void memory(cl_context context, cl_command_queue queue, cl_mem data, void *host) {
    int overflown = -16;
    clCreateBuffer(context, CL_MEM_READ_WRITE | 1 << 30, BYTES, NULL, NULL);
    clCreateBuffer(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, BYTES, NULL, NULL);  // want mem-flags "a buffer cannot be given CL_MEM_SVM_FINE_GRAIN_BUFFER"
    clCreateBuffer(context, 0, overflown, NULL, NULL);                         // want buffer-range "more than any device has"
    clEnqueueReadBuffer(queue, data, CL_TRUE, overflown, 16, host, NO_EVENTS); // want buffer-range "at offset -16"
    clCreateSampler(context, CL_FALSE, 2, CL_FILTER_NEAREST, NULL);            // want invalid-argument "addressing_mode is 2"
}
