#include "../host.h"

void never_set(int *data, cl_mem m) {
    cl_command_queue q;
    READ(q, m, CL_TRUE, data); // want uninit-handle "'q' is passed to clEnqueueReadBuffer, but it was never set"
    clFinish(q);
}

void null(cl_command_queue q, int *data) {
    cl_mem m = NULL;
    READ(q, m, CL_TRUE, data); // want uninit-handle "error: 'm' is NULL"
}

void in_a_wait_list(cl_command_queue q) {
    cl_event events[2];
    clEnqueueMarkerWithWaitList(q, 0, NULL, &events[0]);
    clWaitForEvents(2, events); // want uninit-handle
}

void argument(cl_kernel k) {
    cl_mem unset, none = NULL;
    SET(k, 0, unset); // want uninit-handle
    SET(k, 1, none);
}

void clean_up_too_early(cl_context c) {
    cl_mem first, second, third = NULL;
    if (!(first = BUFFER(c))) goto out;
    second = BUFFER(c);
    third = BUFFER(c);
out:
    clReleaseMemObject(third);
    clReleaseMemObject(second); // want uninit-handle
    if (first) clReleaseMemObject(first);
}

void set_elsewhere(void) {
    cl_command_queue q;
    unseen(&q);
    clFinish(q);
}

void on_one_branch(cl_command_queue q, int wanted) {
    cl_event done;
    if (wanted) clEnqueueMarkerWithWaitList(q, 0, NULL, &done);
    clReleaseEvent(done); // want uninit-handle "warning: 'done' is passed to clReleaseEvent, but on some paths"
}

cl_command_queue literal_null(cl_context c) {
    return clCreateCommandQueue(c, NULL, 0, NULL); // want uninit-handle "is given NULL for its device"
}

void waits_for_the_round_before_the_first(cl_command_queue q, int rounds) {
    cl_event previous, next;
    for (int i = 0; i < rounds; i++) {
        clEnqueueMarkerWithWaitList(q, 1, &previous, &next); // want uninit-handle "in the first round it was never set"
        if (i > 0) clReleaseEvent(previous);
        previous = next;
    }
}
