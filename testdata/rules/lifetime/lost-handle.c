#include "../host.h"

void overwritten(cl_context c) {
    cl_mem m = BUFFER(c);
    m = BUFFER(c); // want lost-handle "'m' is overwritten"
    clReleaseMemObject(m);
}

void event_reused(cl_command_queue q) {
    cl_event done;
    for (int i = 0; i < 100; i++)
        clEnqueueMarkerWithWaitList(q, 0, NULL, &done); // want lost-handle "each time this runs"
    clReleaseEvent(done);
}

static void make(cl_context c, cl_mem result) {
    result = BUFFER(c); // want lost-handle "a copy that the caller never sees"
}

// The caller's unset handle is a consequence, not a second finding.
void by_value(cl_context c) {
    cl_mem m = NULL;
    make(c, m);
    clReleaseMemObject(m);
}

void swapped(cl_context c) {
    cl_mem a = BUFFER(c), b = BUFFER(c), t = a;
    a = b;
    b = t;
    clReleaseMemObject(a);
    clReleaseMemObject(b);
}

void replaced(cl_context c) {
    cl_mem m = BUFFER(c);
    clReleaseMemObject(m);
    m = BUFFER(c);
    clReleaseMemObject(m);
}

cl_program cached_or_compiled(cl_context c, cl_device_id d, const unsigned char *binary, size_t size, const char *text) {
    cl_int err, accepted;
    cl_program program = clCreateProgramWithBinary(c, 1, &d, &size, &binary, &accepted, &err);
    if (err != CL_SUCCESS || accepted != CL_SUCCESS) program = clCreateProgramWithSource(c, 1, &text, NULL, NULL);
    return program;
}

static int calls;
static cl_mem scratch;

static void set_up_once(cl_context c, cl_command_queue q) {
    if (calls == 0) scratch = BUFFER(c);
    clFinish(q);
    calls = calls * 3 % 7 - 8;
}

void count_is_forgotten(cl_context c, cl_command_queue q, int rounds) {
    calls = 0;
    set_up_once(c, q);
    for (int i = 0; i < rounds; i++) calls = calls * 3 % 7 - 8;
    set_up_once(c, q);
}
