#include "../host.h"

void moved(cl_command_queue q, cl_mem m) {
    int *p = MAP(q, m, CL_MAP_WRITE);
    for (int i = 0; i < N; i++) *p++ = i;
    UNMAP(q, m, p); // want bad-unmap "256 bytes"
}

void twice(cl_command_queue q, cl_mem m) {
    int *p = MAP(q, m, CL_MAP_WRITE);
    UNMAP(q, m, p);
    UNMAP(q, m, p); // want bad-unmap "a second time"
}

void other_object(cl_context c, cl_command_queue q) {
    cl_mem a = BUFFER(c), b = BUFFER(c);
    int *p = MAP(q, a, CL_MAP_WRITE);
    UNMAP(q, b, p); // want bad-unmap "but it maps 'a'"
}

void never_mapped(cl_context c, cl_command_queue q) {
    int data[N];
    cl_mem m = BUFFER(c);
    UNMAP(q, m, data); // want bad-unmap "not an address that a map of 'm' returned"
}

void mapped_elsewhere(cl_command_queue q, cl_mem m, int *p) { UNMAP(q, m, p); }

void one_unmap_for_each_map(cl_context c, cl_command_queue q) {
    static int data[N];
    cl_mem m = OVER(c, data, BYTES);
    int *a = MAP(q, m, CL_MAP_READ), *b = MAP(q, m, CL_MAP_READ);
    UNMAP(q, m, a);
    UNMAP(q, m, b);
}
