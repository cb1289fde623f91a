#include "../host.h"

static void CL_CALLBACK relay(cl_event e, cl_int status, void *done) { clSetUserEventStatus(done, status); }

struct job { int id; cl_event done; };
static void CL_CALLBACK relay_job(cl_event e, cl_int status, void *job) { clSetUserEventStatus(((struct job *)job)->done, status); }

static cl_event relayed(cl_context c, cl_command_queue q, cl_event *marker) {
    cl_event done = clCreateUserEvent(c, NULL);
    clEnqueueMarkerWithWaitList(q, 0, NULL, marker);
    clSetEventCallback(*marker, CL_COMPLETE, relay, done);
    return done;
}

void never_flushed(cl_context c, cl_device_id d) {
    cl_command_queue q = QUEUE(c, d, 0), other = QUEUE(c, d, 0);
    cl_event marker, done = clCreateUserEvent(c, NULL);
    clFlush(q);
    clEnqueueMarkerWithWaitList(q, 0, NULL, &marker);
    clSetEventCallback(marker, CL_COMPLETE, relay, done);
    clFinish(other);
    clWaitForEvents(1, &done); // want event-deadlock "error: clWaitForEvents waits for a callback to complete the user event 'done', but nothing has flushed queue 'q'"
}

void queue_from_outside(cl_context c, cl_command_queue q) {
    struct job job = {1, clCreateUserEvent(c, NULL)};
    cl_event marker;
    clEnqueueMarkerWithWaitList(q, 0, NULL, &marker);
    clSetEventCallback(marker, CL_COMPLETE, relay_job, &job);
    clWaitForEvents(1, &job.done); // want event-deadlock "no other thread flushes 'q'"
}

void behind_a_command(cl_context c, cl_device_id d, cl_mem m, int *out) {
    cl_command_queue q = QUEUE(c, d, 0), other = QUEUE(c, d, 0);
    cl_event marker, done = relayed(c, q, &marker);
    clEnqueueReadBuffer(other, m, CL_TRUE, 0, BYTES, out, 1, &done, NULL); // want event-deadlock "nothing has flushed"
}

void flushed_somehow(cl_context c, cl_device_id d, cl_mem m, int *out, int how) {
    cl_command_queue q = QUEUE(c, d, 0);
    cl_event marker, done = relayed(c, q, &marker);
    clFlush(q);
    clWaitForEvents(1, &done);
    done = relayed(c, q, &marker);
    READ(q, m, CL_TRUE, out);
    clWaitForEvents(1, &done);
    done = relayed(c, q, &marker);
    clFinish(q);
    clWaitForEvents(1, &done);
    done = relayed(c, q, &marker);
    if (how) clFlush(q);
    clWaitForEvents(1, &done);
    done = relayed(c, q, &marker);
    cl_event both[] = {done, marker};
    clWaitForEvents(2, both);
    done = relayed(c, q, &marker);
    clReleaseCommandQueue(q);
    clWaitForEvents(1, &done);
}

void flushed_before_the_callback(cl_context c, cl_command_queue q) {
    cl_event marker, done = clCreateUserEvent(c, NULL);
    clEnqueueMarkerWithWaitList(q, 0, NULL, &marker);
    clFlush(q);
    clSetEventCallback(marker, CL_COMPLETE, relay, done);
    clWaitForEvents(1, &done);
}

void unseen_code_has_the_queue(cl_context c, cl_device_id d) {
    cl_command_queue before = QUEUE(c, d, 0), after = QUEUE(c, d, 0);
    unseen(before);
    cl_event marker, done = relayed(c, before, &marker);
    clWaitForEvents(1, &done);
    done = relayed(c, after, &marker);
    unseen(after);
    clWaitForEvents(1, &done);
}

void others_can_complete_it(cl_context c, cl_device_id d, cl_event timeout) {
    cl_command_queue q = QUEUE(c, d, 0);
    cl_event marker, done = relayed(c, q, &marker);
    unseen(done);
    clWaitForEvents(1, &done);
    done = relayed(c, q, &marker);
    clSetEventCallback(timeout, CL_COMPLETE, relay, done);
    clWaitForEvents(1, &done);
    done = relayed(c, q, &marker);
    clSetUserEventStatus(done, CL_COMPLETE);
    clWaitForEvents(1, &done);
}
