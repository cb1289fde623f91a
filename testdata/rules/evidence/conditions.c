#include "../host.h"

int on_gpu(int), verbose(void);
static char data[256];

void one_test(cl_context c, cl_command_queue q, int early) {
    cl_mem b = clCreateBuffer(c, 0, 64, NULL, NULL);
    if (early) clReleaseMemObject(b);
    clEnqueueWriteBuffer(q, b, CL_TRUE, 0, 64, data, 0, NULL, NULL); // want use-after-release "assumes condition 8: this test can be true"
}

// If the second call runs at all, the first has.
void one_test_twice(cl_context c, cl_command_queue q, int early) {
    cl_mem b = clCreateBuffer(c, 0, 64, NULL, NULL);
    if (early) clReleaseMemObject(b);
    puts("between");
    if (early) clEnqueueWriteBuffer(q, b, CL_TRUE, 0, 64, data, 0, NULL, NULL); // want use-after-release "error: "
}

void two_tests(cl_context c) {
    cl_mem b = clCreateBuffer(c, 0, 64, NULL, NULL);
    if (on_gpu(0)) clReleaseMemObject(b);
    if (verbose()) clReleaseMemObject(b); // want use-after-release "assumes independent 22"
}

void two_tests_and_a_return(cl_context c, int early, int done) {
    cl_mem b = clCreateBuffer(c, 0, 64, NULL, NULL);
    if (early) clReleaseMemObject(b);
    if (done) return;
    clReleaseMemObject(b); // want use-after-release "note: "
}

void nested_tests(cl_context c, int a, int also) {
    cl_mem b = clCreateBuffer(c, 0, 64, NULL, NULL);
    if (a) {
        if (also) clReleaseMemObject(b);
    }
    clReleaseMemObject(b); // want use-after-release "warning: "
}

void fault_within_a_test(cl_context c) {
    if (verbose()) {
        cl_mem b = clCreateBuffer(c, 0, 64, NULL, NULL);
        clReleaseMemObject(b);
        if (on_gpu(1)) clReleaseMemObject(b); // want use-after-release "error: "
    }
}

void chosen_value(cl_context c, cl_command_queue q, int small) {
    cl_mem b = clCreateBuffer(c, 0, small ? 16 : 64, NULL, NULL);
    clEnqueueWriteBuffer(q, b, CL_TRUE, 0, 64, data, 0, NULL, NULL); // want buffer-range "assumes condition 50"
}

void wrong_either_way(cl_context c, int large) {
    clCreateBuffer(c, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, large ? 128 : 64, NULL, NULL); // want mem-flags "error: "
}

void too_small_either_way(cl_context c, cl_command_queue q, int small) {
    cl_mem b = clCreateBuffer(c, 0, small ? 16 : 32, NULL, NULL);
    clEnqueueWriteBuffer(q, b, CL_TRUE, 0, 64, data, 0, NULL, NULL); // want buffer-range "error: "
}

void ruled_out(cl_context c) {
    int debug = 0;
    if (debug) clCreateBuffer(c, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 64, NULL, NULL); // want mem-flags "assumes ruled-out 65"
}

void callers_reference(cl_mem m) {
    clReleaseMemObject(m);
    clReleaseMemObject(m); // want use-after-release "assumes caller 69"
}

int is_last_plane(int);

void loop_that_may_end_at_once(cl_command_queue q) {
    cl_event events[4];
    int planes;
    for (planes = 0; planes < 4 && !is_last_plane(planes); planes++)
        clEnqueueMarkerWithWaitList(q, 0, NULL, &events[planes]);
    clWaitForEvents(planes, events); // want list-count "assumes empty-loop"
}

// Both sides of the test in between come to the call, so that test is no part of the finding.
int test_in_between(cl_context c, const int *options) {
    float *data = NULL;
    cl_mem log = NULL;
    if (options[0])
        data = malloc(16);
    if (options[1]) {
        log = BUFFER(c);
        if (options[2])
            return 1;
    }
    if (options[0])
        clCreateBuffer(c, CL_MEM_COPY_HOST_PTR, 64, data, NULL); // want host-size "error: "
    return log != NULL;
}
