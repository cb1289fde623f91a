#include "../host.h"

struct batch { cl_uint count; cl_event *events; };
struct job { struct batch *batch; };

static void *grab(size_t n) { return n > 4096 ? NULL : malloc(n * sizeof(cl_event)); }

static cl_event *events_of(struct job *job, cl_uint *n) {
    cl_event *copy = NULL;
    *n = 0;
    if (job->batch) {
        *n = job->batch->count;
        if (*n > 0) {
            copy = grab(*n);
            if (!copy) *n = 0;
            else memcpy(copy, job->batch->events, *n * sizeof *copy);
        }
    }
    return copy;
}

void a_split_keeps_to_the_guard(struct job *job) {
    cl_uint n;
    cl_event *events = events_of(job, &n);
    if (n > 0) clWaitForEvents(n, events);
    free(events);
}
