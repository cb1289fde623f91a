#include <CL/cl.h>
#include <stdlib.h>

void correlated(cl_context context, int wanted) {
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    if (wanted) clReleaseMemObject(a);
    if (!wanted) clReleaseMemObject(a);
}

void correlated_through_a_flag(cl_context context, int n) {
    int big = 0;
    if (n > 100) big = 1;
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    if (n > 100) clReleaseMemObject(a);
    if (!big) clReleaseMemObject(a);
}

void correlated_through_two_conditions(cl_context context, int x, int y) {
    int both = x > 0 && y > 0;
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    if (!both) clReleaseMemObject(a);
    if (x > 0)
        if (y > 0) clReleaseMemObject(a);
}

void one_path_is_wrong(cl_context context, int early) {
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    if (early) clReleaseMemObject(a);
    clReleaseMemObject(a); // want use-after-release
}

void chosen_flags(cl_context context, int share, void *data) {
    cl_mem_flags flags = share ? CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR : CL_MEM_COPY_HOST_PTR;
    clReleaseMemObject(clCreateBuffer(context, flags, 16, data, NULL)); // want mem-flags
}

void chosen_pointer(cl_command_queue queue, cl_mem buffer, int big) {
    float small[4], large[16];
    float *into = big ? large : small;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, big ? sizeof large : sizeof small, into, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof large, into, 0, NULL, NULL); // want host-size
}

void never_reached(cl_context context) {
    const int debug = 0;
    if (debug)
        clReleaseMemObject(clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 16, NULL, NULL)); // want mem-flags
}
