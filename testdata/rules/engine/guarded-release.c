#include <CL/cl.h>

void tune(void (*clean_up)(void));

static cl_mem buffer;
static int allocated;

static void release(void) {
    if (allocated)
        clReleaseMemObject(buffer);
    allocated = 0;
}

void reset(cl_context context) {
    buffer = clCreateBuffer(context, 0, 64, NULL, NULL);
    allocated = 1;
    release();
    tune(release);
    release();
}
