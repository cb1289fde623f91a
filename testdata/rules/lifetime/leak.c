#include "../host.h"

void forgotten(cl_context c) {
    cl_mem scratch = BUFFER(c); // want leak "warning: buffer 'scratch' is never released"
}

void retained(cl_context c) {
    cl_mem m = BUFFER(c); // want leak
    clRetainMemObject(m);
    clReleaseMemObject(m);
}

void event_of_each_round(cl_command_queue q, int rounds) {
    for (int i = 0; i < rounds; i++) {
        cl_event done;
        clEnqueueMarkerWithWaitList(q, 0, NULL, &done); // want leak "clReleaseEvent"
        clWaitForEvents(1, &done);
    }
}

void failed_enqueue_makes_no_event(cl_command_queue q) {
    cl_event done;
    if (clEnqueueMarkerWithWaitList(q, 0, NULL, &done) != CL_SUCCESS) return;
    clReleaseEvent(done);
}

void handed_on(cl_context c) { unseen(BUFFER(c)); }

void kept_for_the_caller(cl_context c, cl_mem *out) { *out = BUFFER(c); }

void on_a_condition(cl_context c, int wanted) {
    cl_mem m = NULL;
    if (wanted) m = BUFFER(c);
    puts("working");
    if (wanted) clReleaseMemObject(m);
}

void many(cl_context c, int n) {
    cl_mem *all = malloc(n * sizeof *all);
    for (int i = 0; i < n; i++) all[i] = BUFFER(c);
    for (int i = 0; i < n; i++) clReleaseMemObject(all[i]);
    free(all);
}

void early_return(cl_context c, int wrong) {
    cl_mem in = BUFFER(c); // want leak "buffer 'out' is lost there too"
    cl_mem out = BUFFER(c);
    cl_mem never = BUFFER(c); // want leak "never released"
    if (wrong) return;
    clReleaseMemObject(in);
    clReleaseMemObject(out);
}

static void once(cl_context c) {
    cl_mem m = BUFFER(c); // want leak "note: "
}

static void twice(cl_context c) {
    cl_mem m = BUFFER(c); // want leak "warning: "
}

cl_context open_context(void);

int main(void) {
    cl_context c = open_context();
    cl_mem m = BUFFER(c); // want leak "note: "
    once(c);
    twice(c);
    twice(c);
    return 0;
}
