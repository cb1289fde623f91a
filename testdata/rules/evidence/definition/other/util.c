#include <CL/cl.h>

void finish(cl_mem m) { clReleaseMemObject(m); }

size_t capacity(void) { return 16; }

void fill(cl_command_queue q, cl_mem m, size_t size) {
    static char zeroes[256];
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, size, zeroes, 0, NULL, NULL); // want buffer-range "assumes definition 21"
    clEnqueueWaitForEvents(q, 0, NULL); // want list-count "error: "
}
