#include <CL/cl.h>

#define TIMING 0

void copy(cl_context context, cl_device_id device, cl_mem from, cl_mem to) {
    cl_command_queue_properties properties = 0;
#if TIMING
    properties = CL_QUEUE_PROFILING_ENABLE;
#endif
    cl_command_queue queue = clCreateCommandQueue(context, device, properties, NULL);
    cl_event done;
    clEnqueueCopyBuffer(queue, from, to, 0, 0, 64, 0, NULL, &done);
    clFinish(queue);
#if TIMING
    cl_ulong end;
    clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
#endif
}
