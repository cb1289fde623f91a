#include "../host.h"

static volatile int arrived;

static void CL_CALLBACK print(cl_event e, cl_int status, void *id) {
    printf("%d\n", *(int *)id);
    arrived = 1;
}

static void fetch(cl_command_queue q, cl_mem m, int *out, int *id) {
    cl_event e;
    clEnqueueReadBuffer(q, m, CL_FALSE, 0, BYTES, out, 0, NULL, &e);
    clSetEventCallback(e, CL_COMPLETE, print, id);
    clFlush(q);
    clReleaseEvent(e);
}

void data_dies_after_a_wait(cl_command_queue q, cl_mem m, int *out) {
    int id = 1;
    fetch(q, m, out, &id);
    clFinish(q);
}

void data_dies_after_a_flag(cl_command_queue q, cl_mem m, int *out) {
    int id = 1;
    fetch(q, m, out, &id);
    while (!arrived) {}
}

void data_dies_after_unseen_code(cl_command_queue q, cl_mem m, int *out) {
    int id = 1;
    fetch(q, m, out, &id);
    unseen(NULL);
}

void data_is_freed(cl_command_queue q, cl_event first) {
    int *id = calloc(1, sizeof *id);
    cl_event e;
    clEnqueueMarkerWithWaitList(q, 1, &first, &e);
    clSetEventCallback(e, CL_COMPLETE, print, id);
    free(id); // want host-ptr-lifetime "warning: 'id' is freed, but the callback"
}

struct job { cl_command_queue q; cl_mem m; int out[N]; };

static void CL_CALLBACK read_now(cl_event e, cl_int status, void *data) {
    struct job *job = data;
    READ(job->q, job->m, CL_TRUE, job->out); // want event-deadlock "inside the event callback 'read_now'"
}

static void CL_CALLBACK read_later(cl_event e, cl_int status, void *data) {
    struct job *job = data;
    READ(job->q, job->m, CL_FALSE, job->out);
}

void chain(cl_event a, cl_event b, struct job *job) {
    clSetEventCallback(a, CL_COMPLETE, read_now, job);
    clSetEventCallback(b, CL_COMPLETE, read_later, job);
    clSetEventCallback(b, CL_QUEUED, read_later, job); // want invalid-argument "no callback for the status"
}
