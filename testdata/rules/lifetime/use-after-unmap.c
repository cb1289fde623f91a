#include "../host.h"

int through_an_alias(cl_command_queue q, cl_mem m) {
    int *p = MAP(q, m, CL_MAP_READ), *tail = p + 8;
    UNMAP(q, m, p);
    int first = tail[0]; // want use-after-unmap "is read after it was unmapped"
    return first + p[1];
}

void handed_on(cl_command_queue q, cl_mem m) {
    int *p = MAP(q, m, CL_MAP_READ);
    UNMAP(q, m, p);
    unseen(p); // want use-after-unmap "handed on"
}

void as_a_source(cl_command_queue q, cl_mem m, cl_mem to) {
    int *p = MAP(q, m, CL_MAP_READ);
    UNMAP(q, m, p);
    WRITE(q, to, CL_TRUE, p); // want use-after-unmap "passed to clEnqueueWriteBuffer"
}

int on_one_branch(cl_command_queue q, cl_mem m, int early) {
    int *p = MAP(q, m, CL_MAP_READ);
    if (early) UNMAP(q, m, p);
    int first = p[0]; // want use-after-unmap
    if (!early) UNMAP(q, m, p);
    return first;
}

int another_mapping_stays(cl_command_queue q, cl_mem m) {
    int *a = MAP(q, m, CL_MAP_READ), *b = MAP(q, m, CL_MAP_READ);
    UNMAP(q, m, a);
    int first = b[0];
    UNMAP(q, m, b);
    return first;
}

int own_memory(cl_context c, cl_command_queue q, int *data) {
    cl_mem m = OVER(c, data, BYTES);
    UNMAP(q, m, MAP(q, m, CL_MAP_READ));
    return data[0];
}

int coarse_svm(cl_context c, cl_command_queue q) {
    int *p = clSVMAlloc(c, CL_MEM_READ_WRITE, BYTES, 0);
    clEnqueueSVMMap(q, CL_TRUE, CL_MAP_WRITE, p, BYTES, NO_EVENTS);
    p[0] = 1;
    clEnqueueSVMUnmap(q, p, NO_EVENTS);
    return p[0]; // want use-after-unmap
}

int the_returned_pointer_to_own_memory(cl_context c, cl_command_queue q, int *data) {
    cl_mem m = OVER(c, data, BYTES);
    int *view = MAP(q, m, CL_MAP_READ);
    UNMAP(q, m, view);
    int first = data[0];
    return first + view[1]; // want use-after-unmap "warning: 'view' is read"
}

int own_pointer_assigned_again(cl_context c, cl_command_queue q, int *data) {
    cl_mem m = OVER(c, data, BYTES);
    data = MAP(q, m, CL_MAP_READ);
    UNMAP(q, m, data);
    return data[0];
}
