#include <CL/cl.h>

void each_reference(cl_context context) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    cl_uint count;
    clGetMemObjectInfo(buffer, CL_MEM_REFERENCE_COUNT, sizeof count, &count, NULL);
    for (cl_uint i = 0; i < count; i++) clReleaseMemObject(buffer);
}

void until_the_last(cl_event event) {
    cl_uint count;
    do {
        clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof count, &count, NULL);
        clReleaseEvent(event);
    } while (count > 1);
}

void count_ignored(cl_mem buffer) {
    cl_uint count;
    clGetMemObjectInfo(buffer, CL_MEM_REFERENCE_COUNT, sizeof count, &count, NULL);
    clReleaseMemObject(buffer);
    clReleaseMemObject(buffer); // want use-after-release
}

void another_count(cl_mem buffer, int count) {
    for (int i = 0; i < count; i++) clReleaseMemObject(buffer); // want use-after-release
}
