#include "../host.h"

struct block { cl_mem m; };
static cl_mem table;

void make(struct block *b, cl_context c) {
    b->m = clCreateBuffer(c, 0, 64, NULL, NULL);
    table = clCreateBuffer(c, 0, 64, NULL, NULL);
}

void fetch(struct block *b, cl_command_queue q, void *out) {
    clEnqueueReadBuffer(q, b->m, CL_TRUE, 0, 4096, out, 0, NULL, NULL);  // want buffer-range "assumes same-object 7"
    clEnqueueReadBuffer(q, table, CL_TRUE, 0, 4096, out, 0, NULL, NULL); // want buffer-range "error: "
}
