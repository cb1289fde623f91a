#include "../host.h"

void behind_a_gated_command(cl_context c, cl_device_id d, cl_mem m, int *data) {
    cl_command_queue q = QUEUE(c, d, 0);
    cl_event go = clCreateUserEvent(c, NULL);
    clEnqueueMarkerWithWaitList(q, 1, &go, NULL);
    READ(q, m, CL_TRUE, data); // want event-deadlock "waits for the user event 'go'"
    clSetUserEventStatus(go, CL_COMPLETE);
    clFinish(q);
}

void on_another_queue(cl_context c, cl_device_id d) {
    cl_command_queue q = QUEUE(c, d, 0), other = QUEUE(c, d, 0);
    cl_event go = clCreateUserEvent(c, NULL);
    clEnqueueMarkerWithWaitList(q, 1, &go, NULL);
    clFinish(other);
    clSetUserEventStatus(go, CL_COMPLETE);
    clReleaseEvent(go);
    clFinish(q);
}

void released_unset(cl_context c, cl_command_queue q) {
    cl_event go = clCreateUserEvent(c, NULL);
    clEnqueueMarkerWithWaitList(q, 1, &go, NULL);
    clReleaseEvent(go); // want event-deadlock "released before its status is set"
}

void another_thread(cl_context c) {
    cl_event go = clCreateUserEvent(c, NULL);
    unseen(go);
    clWaitForEvents(1, &go);
}
