#include "../host.h"

int above_zero(cl_command_queue q) {
    cl_int err = clFinish(q);
    if (err > 0) return 1; // want wrong-error-check "same answer whether or not clFinish failed"
    return 0;
}

int unsigned_below_zero(cl_command_queue q) {
    cl_uint err = clFinish(q);
    if (err < 0) return 1; // want wrong-error-check "same answer"
    return 0;
}

int tests_that_work(cl_command_queue q) {
    cl_int a = clFinish(q);
    cl_uint b = clFinish(q);
    cl_int c = clFinish(q);
    if (a < 0 || b > 0) return 1;
    if (c > 0 || c < 0) return 2;
    return 0;
}

int handles_as_memory(cl_context c, const int *data) {
    cl_mem m = BUFFER(c);
    memcpy(m, data, BYTES);     // want handle-type "'m' is used as the address of data"
    int second = ((int *)m)[1]; // want handle-type
    free(m);                    // want handle-type "freed as heap memory, but it is a cl_mem"
    return second;
}

void the_drivers_memory(cl_context c, cl_command_queue q, cl_mem m) {
    int *view = MAP(q, m, CL_MAP_WRITE), *shared = clSVMAlloc(c, CL_MEM_READ_WRITE, BYTES, 0);
    UNMAP(q, m, view);
    free(view);   // want handle-type "it is a mapping"
    free(shared); // want handle-type "came from clSVMAlloc"
}
