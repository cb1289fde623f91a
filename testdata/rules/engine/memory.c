#include <CL/cl.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct job { int counts[8]; cl_mem buffer; };

void index_spares_other_members(cl_context context, int i) {
    struct job job = {0}, copy;
    job.buffer = clCreateBuffer(context, 0, 16, NULL, NULL);
    job.counts[i] = 1;
    memcpy(&copy, &job, sizeof job);
    clReleaseMemObject(job.buffer);
    clReleaseMemObject(copy.buffer); // want use-after-release
}

static void release_all(int count, ...) {
    va_list list;
    va_start(list, count);
    while (count--) clReleaseMemObject(va_arg(list, cl_mem));
    va_end(list);
}

void variadic(cl_context context) {
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL), b = clCreateBuffer(context, 0, 16, NULL, NULL);
    release_all(2, a, b);
    clRetainMemObject(b); // want use-after-release
}

void through_a_pointer(cl_context context) {
    cl_int (*release)(cl_mem) = clReleaseMemObject;
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    release(a);
    clRetainMemObject(a); // want use-after-release
}

void rounded_in_floating_point(cl_command_queue queue, cl_mem buffer) {
    char data[1000];
    size_t bytes = (size_t)ceil(1000 / 64.0) * 64;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL); // want host-size "1024"
}

void picked_by_a_flag(cl_context context, const char *option) {
    cl_mem pair[2] = {clCreateBuffer(context, 0, 16, NULL, NULL), clCreateBuffer(context, 0, 16, NULL, NULL)};
    int which = option != NULL;
    clReleaseMemObject(pair[which]);
    clReleaseMemObject(pair[1 - which]);
    clReleaseMemObject(pair[which]); // want use-after-release
}
