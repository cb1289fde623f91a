#include "../host.h"

void used(cl_context c, cl_command_queue q, int *data) {
    cl_mem m = BUFFER(c);
    clReleaseMemObject(m);
    WRITE(q, m, CL_TRUE, data); // want use-after-release "error: buffer 'm' is passed to clEnqueueWriteBuffer after it was released"
    WRITE(q, m, CL_TRUE, data);
}

void twice(cl_context c) {
    cl_mem m = BUFFER(c);
    clRetainMemObject(m);
    clReleaseMemObject(m);
    clReleaseMemObject(m);
    clReleaseMemObject(m); // want use-after-release "released again"
}

void from_outside(cl_command_queue q) {
    clReleaseCommandQueue(q);
    clFinish(q); // want use-after-release "warning: "
}

void argument(cl_context c, cl_command_queue q, cl_kernel k) {
    cl_mem m = BUFFER(c);
    SET(k, 0, m);
    clReleaseMemObject(m);
    LAUNCH(q, k); // want use-after-release "a kernel does not retain its arguments"
}

void argument_replaced(cl_context c, cl_command_queue q, cl_kernel k, cl_mem other) {
    cl_mem m = BUFFER(c);
    SET(k, 0, m);
    LAUNCH(q, k);
    clReleaseMemObject(m);
    SET(k, 0, other);
    LAUNCH(q, k);
}

void owners_go_first(cl_context c, cl_command_queue q) {
    cl_buffer_region all = {0, BYTES};
    cl_kernel k = kernel_named(c, "fill");
    cl_mem whole = BUFFER(c);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &all, NULL);
    clReleaseMemObject(whole);
    clReleaseContext(c);
    SET(k, 0, part);
    LAUNCH(q, k);
    clReleaseKernel(k);
    clReleaseMemObject(part);
    clFinish(q);
}

void root_device(cl_platform_id p) {
    cl_device_id d;
    clGetDeviceIDs(p, CL_DEVICE_TYPE_ALL, 1, &d, NULL);
    clReleaseDevice(d);
    clReleaseDevice(d);
}

void sub_device(cl_device_id d) {
    cl_device_partition_property how[] = {CL_DEVICE_PARTITION_EQUALLY, 1, 0};
    cl_device_id part;
    clCreateSubDevices(d, how, 1, &part, NULL);
    clReleaseDevice(part);
    clReleaseDevice(part); // want use-after-release
}

void from_a_query(cl_command_queue q) {
    cl_context c;
    clGetCommandQueueInfo(q, CL_QUEUE_CONTEXT, sizeof c, &c, NULL);
    clReleaseContext(c); // want use-after-release "came from a query"
}

void from_a_query_and_retained(cl_command_queue q) {
    cl_context c;
    clGetCommandQueueInfo(q, CL_QUEUE_CONTEXT, sizeof c, &c, NULL);
    clRetainContext(c);
    clReleaseContext(c);
}

void maybe_retained_elsewhere(cl_context c) {
    cl_mem m = BUFFER(c);
    unseen(m);
    clReleaseMemObject(m);
    clReleaseMemObject(m);
}

int svm(cl_context c) {
    int *p = clSVMAlloc(c, CL_MEM_SVM_FINE_GRAIN_BUFFER, BYTES, 0);
    clSVMFree(c, NULL);
    clSVMFree(c, p);
    return p[0]; // want use-after-release "after clSVMFree"
}

int tried_again_after_a_failure(cl_context c) {
    cl_mem m = BUFFER(c);
    if (clReleaseMemObject(m) == CL_SUCCESS) return 0;
    clReleaseMemObject(m);
    return 1;
}

int released_again_only_if_that_failed(cl_context c, cl_command_queue q) {
    cl_mem m = BUFFER(c);
    if (clFinish(q) != CL_SUCCESS) puts("failed");
    for (int i = 0; i < 2; i++)
        if (clFlush(q) != CL_SUCCESS) {
            if (clReleaseMemObject(m) != CL_SUCCESS) clReleaseMemObject(m);
            return 1;
        }
    return clReleaseMemObject(m);
}
