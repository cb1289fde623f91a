#include "../host.h"

#define CONTEXT(device) clCreateContext(NULL, 1, &(device), NULL, NULL, NULL)

void argument(cl_device_id d) {
    cl_context a = CONTEXT(d), b = CONTEXT(d);
    cl_kernel k = kernel_named(a, "fill");
    cl_mem m = BUFFER(b);
    SET(k, 0, m); // want context-mismatch "belong to different contexts"
}

void event(cl_device_id d) {
    cl_context a = CONTEXT(d), b = CONTEXT(d);
    cl_event done;
    clEnqueueMarkerWithWaitList(QUEUE(a, d, 0), 0, NULL, &done);
    clEnqueueBarrierWithWaitList(QUEUE(a, d, 0), 1, &done, NULL);
    clEnqueueBarrierWithWaitList(QUEUE(b, d, 0), 1, &done, NULL); // want context-mismatch
}

void device(cl_platform_id p) {
    cl_device_id d[2];
    cl_uint n;
    clGetDeviceIDs(p, CL_DEVICE_TYPE_ALL, 2, d, &n);
    if (n < 2) return;
    cl_context c = CONTEXT(d[0]);
    QUEUE(c, d[0], 0);
    QUEUE(c, d[1], 0); // want context-mismatch "is not one of the devices"
}

void may_be_one(cl_context a, cl_context b, cl_device_id d, int *data) {
    WRITE(QUEUE(a, d, 0), BUFFER(b), CL_TRUE, data);
}
