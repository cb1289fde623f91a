#include "../conditions.h"

void legal(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, data, NO_EVENTS);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, BYTES - 4, 4, data, NO_EVENTS);
}

// CL_INVALID_COMMAND_QUEUE: a handle that is no queue of the host
void no_queue(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    clReleaseCommandQueue(queue);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, data, NO_EVENTS); // want use-after-release
}

// CL_INVALID_CONTEXT: a buffer of another context
void foreign_buffer(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem buffer = clCreateBuffer(context_of(device), CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, data, NO_EVENTS); // want context-mismatch
}

// CL_INVALID_MEM_OBJECT: a handle that is no buffer
void no_buffer(void) {
    SET_UP;
    int data[N] = {0};
    cl_image_format format = {CL_R, CL_SIGNED_INT32};
    cl_mem image = clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, 8, 8, 0, data, NULL);
    clEnqueueReadBuffer(queue, image, CL_TRUE, 0, BYTES, data, NO_EVENTS); // want handle-type
}

// CL_INVALID_VALUE: a range that leaves the buffer
void past_the_end(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 4, BYTES, data, NO_EVENTS); // want buffer-range
}

// CL_INVALID_VALUE: NULL for the host memory
void no_memory(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, NULL, NO_EVENTS); // want invalid-argument
}

// CL_MISALIGNED_SUB_BUFFER_OFFSET: a sub-buffer that starts where no device allows
void misaligned(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem whole = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    cl_buffer_region part = {4, 16};
    cl_mem buffer = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &part, NULL); // want invalid-argument "not aligned"
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 16, data, NO_EVENTS);
}

// CL_INVALID_OPERATION: a transfer that the buffer's flags forbid
void forbidden(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_WRITE_ONLY, BYTES, data, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, data, NO_EVENTS); // want mem-flags
}

// CL_INVALID_CONTEXT: an event of another context
void foreign_event(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    cl_event gate = clCreateUserEvent(clCreateContext(NULL, 1, &device, NULL, NULL, NULL), NULL);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, data, 1, &gate, NULL); // want context-mismatch
}

// CL_INVALID_EVENT_WAIT_LIST: a count of events with no list
void no_events(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, data, 1, NULL, NULL); // want list-count
}

// CL_INVALID_EVENT_WAIT_LIST: a list of events with a count of 0
void no_event_count(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    cl_event events[1];
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, data, 0, events, NULL); // want list-count
}

// CL_INVALID_EVENT_WAIT_LIST: an entry that is no event
void no_event(void) {
    SET_UP;
    int data[N] = {0};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    cl_event event;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, data, 1, &event, NULL); // want uninit-handle
}
