#include <CL/cl.h>

static void drop(cl_mem *buffer) { clReleaseMemObject(*buffer); }

void released_at_scope_end(cl_context context, int early) {
    __attribute__((cleanup(drop))) cl_mem buffer = clCreateBuffer(context, 0, 4, NULL, NULL);
    if (early) return;
    cl_mem unseen __attribute__((cleanup(drop_elsewhere))) = clCreateBuffer(context, 0, 4, NULL, NULL);
    cl_mem plain = clCreateBuffer(context, 0, 4, NULL, NULL); // want leak
}
