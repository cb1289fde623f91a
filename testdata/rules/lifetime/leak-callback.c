#include "../host.h"

static void CL_CALLBACK tidy(cl_event e, cl_int status, void *data) {
    free(data);
    clReleaseEvent(e);
}

void released_by_its_callback(cl_command_queue q, cl_mem m) {
    int *data = calloc(N, sizeof *data);
    cl_event e;
    clEnqueueWriteBuffer(q, m, CL_FALSE, 0, BYTES, data, 0, NULL, &e);
    clSetEventCallback(e, CL_COMPLETE, tidy, data);
}
