#include "../host.h"

int flush_is_no_wait(cl_command_queue q, cl_mem m, int *data) {
    READ(q, m, CL_FALSE, data);
    clFlush(q);
    clEnqueueBarrierWithWaitList(q, NO_EVENTS);
    return data[5]; // want pending-transfer "may still be filling it"
}

int source(cl_command_queue q, cl_mem m, int *data) {
    WRITE(q, m, CL_FALSE, data);
    int first = data[0];
    data[N] = 1;
    data[N - 1] = 1; // want pending-transfer "may still be reading it"
    return first;
}

void freed(cl_command_queue q, cl_mem m) {
    int *data = calloc(N, sizeof *data);
    WRITE(q, m, CL_FALSE, data);
    free(data); // want pending-transfer "is freed"
}

int later_blocking_call(cl_context c, cl_device_id d, cl_mem m, int *a, int *b) {
    cl_command_queue q = QUEUE(c, d, 0);
    READ(q, m, CL_FALSE, a);
    READ(q, m, CL_TRUE, b);
    return a[0];
}

int out_of_order(cl_context c, cl_device_id d, cl_mem m, int *a, int *b) {
    cl_command_queue q = QUEUE(c, d, OUT_OF_ORDER);
    READ(q, m, CL_FALSE, a);
    READ(q, m, CL_TRUE, b);
    return a[0]; // want pending-transfer
}

int marker_covers_all(cl_context c, cl_device_id d, cl_mem m, int *data) {
    cl_command_queue q = QUEUE(c, d, OUT_OF_ORDER);
    cl_event all;
    READ(q, m, CL_FALSE, data);
    clEnqueueMarkerWithWaitList(q, 0, NULL, &all);
    clWaitForEvents(1, &all);
    return data[0];
}

int other_queue(cl_context c, cl_device_id d, cl_mem m, int *data) {
    cl_command_queue q = QUEUE(c, d, 0), other = QUEUE(c, d, 0);
    READ(q, m, CL_FALSE, data);
    clFinish(other);
    return data[0]; // want pending-transfer
}

int through_another_queue(cl_context c, cl_device_id d, cl_mem m, int *data) {
    cl_command_queue q = QUEUE(c, d, 0), other = QUEUE(c, d, 0);
    cl_event read;
    clEnqueueReadBuffer(q, m, CL_FALSE, 0, BYTES, data, 0, NULL, &read);
    clFlush(q);
    clEnqueueMarkerWithWaitList(other, 1, &read, NULL);
    clFinish(other);
    return data[0];
}

int polled(cl_command_queue q, cl_mem m, int *data) {
    cl_event read;
    cl_int status;
    clEnqueueReadBuffer(q, m, CL_FALSE, 0, BYTES, data, 0, NULL, &read);
    do clGetEventInfo(read, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    while (status > CL_COMPLETE);
    return data[0];
}

int waited_for_elsewhere(cl_context c, cl_device_id d, cl_mem m, int *data) {
    cl_command_queue q = QUEUE(c, d, 0);
    READ(q, m, CL_FALSE, data);
    unseen(q);
    return data[0];
}

int map(cl_command_queue q, cl_mem m) {
    int *p = clEnqueueMapBuffer(q, m, CL_FALSE, CL_MAP_READ, 0, BYTES, NO_EVENTS, NULL);
    int first = p[0]; // want pending-transfer "non-blocking map"
    UNMAP(q, m, p);
    return first;
}

void fill_pattern_is_copied(cl_command_queue q, cl_mem m) {
    int zero = 0;
    clEnqueueFillBuffer(q, m, &zero, sizeof zero, 0, BYTES, NO_EVENTS);
}

void svm_free_does_not_wait(cl_context c, cl_command_queue q, cl_kernel k) {
    int *p = clSVMAlloc(c, CL_MEM_READ_WRITE, BYTES, 0);
    clSetKernelArgSVMPointer(k, 0, p + 8);
    LAUNCH(q, k);
    clSVMFree(c, p); // want pending-transfer "clSVMFree does not wait"
}

void staged_between_queues(cl_context c, cl_device_id d, cl_mem a, cl_mem b, int *data) {
    cl_command_queue q = QUEUE(c, d, 0), other = QUEUE(c, d, 0);
    READ(q, a, CL_FALSE, data);
    WRITE(other, b, CL_TRUE, data); // want pending-transfer "'data' is passed to clEnqueueWriteBuffer"
}

void staged_in_order(cl_context c, cl_device_id d, cl_mem a, cl_mem b, int *data) {
    cl_command_queue q = QUEUE(c, d, 0);
    READ(q, a, CL_FALSE, data);
    WRITE(q, b, CL_TRUE, data);
}

int under_a_buffer(cl_context c, cl_command_queue q, cl_mem to, int *data) {
    cl_mem m = OVER(c, data, BYTES);
    COPY(q, m, to);
    int first = data[0];
    data[0] = 1; // want pending-transfer "may still be using it"
    return first;
}

void filled_behind_a_gate(cl_context c, cl_command_queue q, cl_mem m, int *data) {
    cl_event go = clCreateUserEvent(c, NULL);
    clEnqueueWriteBuffer(q, m, CL_FALSE, 0, BYTES, data, 1, &go, NULL);
    data[0] = 1;
    clSetUserEventStatus(go, CL_COMPLETE);
    data[0] = 2; // want pending-transfer
}

int a_loop_runs_into_the_unfinished_half(cl_command_queue q, cl_mem m) {
    int *data = malloc(2000 * sizeof(int)), sum = 0;
    clEnqueueReadBuffer(q, m, CL_TRUE, 0, 4000, data, NO_EVENTS);
    clEnqueueReadBuffer(q, m, CL_FALSE, 4000, 4000, data + 1000, NO_EVENTS);
    for (int i = 0; i < 1000; i++) sum += data[i];
    for (int i = 0; i < 2000; i++) sum += data[i]; // want pending-transfer
    clFinish(q);
    return sum;
}

void each_mode_waits(cl_command_queue q, cl_mem m, int smooth, int sharpen) {
    int *data = calloc(N, sizeof(int));
    WRITE(q, m, CL_FALSE, data);
    if (smooth) clFinish(q);
    if (sharpen) clFinish(q);
    free(data); // want pending-transfer "warning: on some paths"
}
