#include "../host.h"

void dropped(cl_command_queue q) {
    clFinish(q); // want unchecked-error "the status of clFinish is never checked"
}

void stored_and_forgotten(cl_command_queue q) {
    cl_int err = clFlush(q); // want unchecked-error
    (void)err;
}

cl_int handle_only_passed_on(cl_context c, cl_kernel k) {
    cl_mem m = BUFFER(c); // want unchecked-error "gets no status pointer"
    cl_int err = SET(k, 0, m);
    clReleaseMemObject(m);
    return err;
}

void handle_tested(cl_context c) {
    cl_mem m = BUFFER(c);
    if (!m) return;
    clReleaseMemObject(m);
}

cl_mem handle_returned(cl_context c) { return BUFFER(c); }

void status_stored_for_others(cl_command_queue q, cl_int *status) { *status = clFinish(q); }

void report(cl_int status);
void unseen_helper(cl_command_queue q) { report(clFinish(q)); }

static void must(cl_int status) {
    if (status != CL_SUCCESS) exit(1);
}
void seen_helper(cl_command_queue q) { must(clFinish(q)); }

void combined(cl_command_queue q) {
    cl_int err = clFlush(q);
    err |= clFinish(q);
    must(err);
}

void already_failing(cl_command_queue q, cl_mem m) {
    if (clFlush(q) != CL_SUCCESS) {
        clFinish(q);
        clRetainMemObject(m);
    }
}
