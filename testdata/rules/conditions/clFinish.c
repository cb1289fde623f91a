#include "../conditions.h"

void legal(void) {
    SET_UP;
    clFinish(queue);
}

// CL_INVALID_COMMAND_QUEUE: a handle that is no queue of the host
void no_queue(void) {
    SET_UP;
    cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, OUT_OF_ORDER | CL_QUEUE_ON_DEVICE, 0};
    cl_command_queue on_device = clCreateCommandQueueWithProperties(context, device, list, NULL);
    clFinish(on_device); // want handle-type
}
