#include <stddef.h>
#include "../host.h"

struct ledger { cl_uint used, rows[8], rounds; };

void one_member(cl_context c, cl_command_queue q) {
    struct ledger book = {0};
    cl_uint blanks[3] = {0, 0, 0};
    cl_mem m = clCreateBuffer(c, CL_MEM_COPY_HOST_PTR, sizeof book, &book, NULL);
    clEnqueueWriteBuffer(q, m, CL_TRUE, offsetof(struct ledger, rounds), sizeof(book.rounds), blanks, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, sizeof(book.used), blanks, 0, NULL, NULL);
}

// What a variable is called decides nothing.
void names(cl_context c, cl_command_queue q) {
    float values[256] = {0};
    size_t bytes = 256, quarter = 1024 / 4;
    cl_mem m = clCreateBuffer(c, 0, sizeof values, NULL, NULL);
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, bytes, values, 0, NULL, NULL); // want size-unit "'bytes' is a number of elements"
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, quarter, values, 0, NULL, NULL);
}
