// No build takes the #else and also reads the time.
#define TIMING

void run(cl_context context, cl_device_id device, cl_mem buffer, void *data, cl_ulong *end) {
    cl_event done;
#ifdef TIMING
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
#else
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
#endif
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, data, 0, NULL, &done);
#ifdef TIMING
    clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof *end, end, NULL);
#endif
}
