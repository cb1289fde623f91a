#include "../conditions.h"

void legal(void) {
    SET_UP;
    clCreateCommandQueue(context, device, OUT_OF_ORDER | CL_QUEUE_PROFILING_ENABLE, NULL);
}

// CL_INVALID_CONTEXT: a handle that is no context
void no_context(void) {
    SET_UP;
    clReleaseContext(context);
    clCreateCommandQueue(context, device, 0, NULL); // want use-after-release
}

// CL_INVALID_DEVICE: a handle that is no device
void no_device(void) {
    SET_UP;
    clCreateCommandQueue(context, NULL, 0, NULL); // want uninit-handle
}

// CL_INVALID_DEVICE: a device from outside the context
void other_device(void) {
    SET_UP;
    clCreateCommandQueue(context, device_number(1), 0, NULL); // want context-mismatch
}

// CL_INVALID_VALUE: a property that this call does not take
void bad_properties(void) {
    SET_UP;
    clCreateCommandQueue(context, device, CL_QUEUE_ON_DEVICE, NULL); // want invalid-argument
}
