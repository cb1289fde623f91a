#include "../conditions.h"

void legal(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    size_t offset = 8, local = 16;
    clEnqueueNDRangeKernel(queue, kernel, 1, &offset, all_items, &local, NO_EVENTS);
}

// CL_INVALID_COMMAND_QUEUE: a handle that is no queue of the host
void no_queue(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, OUT_OF_ORDER | CL_QUEUE_ON_DEVICE, 0};
    cl_command_queue on_device = clCreateCommandQueueWithProperties(context, device, list, NULL);
    clEnqueueNDRangeKernel(on_device, kernel, 1, NULL, all_items, NULL, NO_EVENTS); // want handle-type
}

// CL_INVALID_KERNEL: a handle that is no kernel
void no_kernel(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    clReleaseKernel(kernel);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, NULL, NO_EVENTS); // want use-after-release
}

// CL_INVALID_CONTEXT: a kernel of another context
void foreign_kernel(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context_of(device), EMPTY);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, NULL, NO_EVENTS); // want context-mismatch
}

// CL_INVALID_KERNEL_ARGS: an argument that is not set
void unset(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(global int *p) {}");
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, NULL, NO_EVENTS); // want arg-unset
}

// CL_INVALID_WORK_DIMENSION: a number of dimensions that devices do not have
void dimensions(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    clEnqueueNDRangeKernel(queue, kernel, 0, NULL, all_items, NULL, NO_EVENTS); // want work-size
}

// CL_INVALID_GLOBAL_OFFSET: an offset and a size whose sum passes size_t
void offset_wraps(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    size_t offset = -1;
    clEnqueueNDRangeKernel(queue, kernel, 1, &offset, all_items, NULL, NO_EVENTS); // want work-size
}

// CL_INVALID_GLOBAL_WORK_SIZE: NULL for the global size, up to OpenCL 2.0
void no_size(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, NULL, NULL, NO_EVENTS); // want work-size
}

// CL_INVALID_GLOBAL_WORK_SIZE: a global size of 0, up to OpenCL 2.0
void empty(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    size_t global = 0;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, NO_EVENTS); // want work-size
}

// CL_INVALID_WORK_GROUP_SIZE: a local size that does not divide the global size
void uneven(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    size_t local = 48;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, &local, NO_EVENTS); // want work-size
}

// CL_INVALID_WORK_GROUP_SIZE: a local size of 0
void empty_group(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    size_t local = 0;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, &local, NO_EVENTS); // want work-size
}

// CL_INVALID_WORK_GROUP_SIZE: another local size than the kernel requires
void not_as_required(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel __attribute__((reqd_work_group_size(16, 1, 1))) void k(void) {}");
    size_t local = 8;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, &local, NO_EVENTS); // want work-size
}

// CL_MISALIGNED_SUB_BUFFER_OFFSET: a sub-buffer that starts where no device allows
void misaligned(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, "kernel void k(global int *p) {}");
    cl_buffer_region part = {4, 16};
    cl_mem buffer = clCreateSubBuffer(BUFFER(context), 0, CL_BUFFER_CREATE_TYPE_REGION, &part, NULL); // want invalid-argument "not aligned"
    SET(kernel, 0, buffer);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, NULL, NO_EVENTS);
}

// CL_INVALID_CONTEXT: an event of another context
void foreign_event(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    cl_event gate = clCreateUserEvent(clCreateContext(NULL, 1, &device, NULL, NULL, NULL), NULL);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, NULL, 1, &gate, NULL); // want context-mismatch
}

// CL_INVALID_EVENT_WAIT_LIST: a count of events with no list
void no_events(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, NULL, 1, NULL, NULL); // want list-count
}

// CL_INVALID_EVENT_WAIT_LIST: a list of events with a count of 0
void no_event_count(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    cl_event events[1];
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, NULL, 0, events, NULL); // want list-count
}

// CL_INVALID_EVENT_WAIT_LIST: an entry that is no event
void no_event(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    cl_event event;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, all_items, NULL, 1, &event, NULL); // want uninit-handle
}

// CL_INVALID_PROGRAM_EXECUTABLE: a device that the program was not built for
void other_device(void) {
    cl_device_id devices[] = {device_number(0), device_number(1)};
    cl_context context = clCreateContext(NULL, 2, devices, NULL, NULL, NULL);
    cl_program program = program_of(context, EMPTY);
    clBuildProgram(program, 1, &devices[0], NULL, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    clEnqueueNDRangeKernel(QUEUE(context, devices[1], 0), kernel, 1, NULL, all_items, NULL, NO_EVENTS); // want unbuilt-program
}
