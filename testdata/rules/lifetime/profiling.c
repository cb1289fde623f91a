#include "../host.h"

#define END(event) clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof *end, end, NULL)

void off(cl_context c, cl_device_id d, cl_ulong *end) {
    cl_command_queue q = QUEUE(c, d, 0);
    cl_event done;
    clEnqueueMarkerWithWaitList(q, 0, NULL, &done);
    clFinish(q);
    END(done); // want profiling "created without profiling"
    END(done);
}

void too_early(cl_context c, cl_device_id d, cl_ulong *end) {
    cl_command_queue q = QUEUE(c, d, CL_QUEUE_PROFILING_ENABLE);
    cl_event done;
    clEnqueueMarkerWithWaitList(q, 0, NULL, &done);
    END(done); // want profiling "before anything has waited"
}

void after_a_blocking_read(cl_context c, cl_device_id d, cl_mem m, int *data, cl_ulong *end) {
    cl_command_queue q = QUEUE(c, d, CL_QUEUE_PROFILING_ENABLE);
    cl_event done;
    clEnqueueMarkerWithWaitList(q, 0, NULL, &done);
    READ(q, m, CL_TRUE, data);
    END(done);
}

void only_when_asked(cl_context c, cl_device_id d, int timed, cl_ulong *end) {
    cl_command_queue q = QUEUE(c, d, timed ? CL_QUEUE_PROFILING_ENABLE : 0);
    cl_event done;
    clEnqueueMarkerWithWaitList(q, 0, NULL, &done);
    clFinish(q);
    if (timed) END(done);
}

void user_event(cl_context c, cl_ulong *end) {
    cl_event go = clCreateUserEvent(c, NULL);
    clSetUserEventStatus(go, CL_COMPLETE);
    END(go); // want profiling "user event"
}
