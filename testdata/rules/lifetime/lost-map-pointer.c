#include "../host.h"

void discarded(cl_context c, cl_command_queue q, int *data) {
    cl_mem m = clCreateBuffer(c, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    MAP(q, m, CL_MAP_READ); // want lost-map-pointer "is discarded"
    UNMAP(q, m, data);
    clReleaseMemObject(m);
}

void overwritten(cl_context c, cl_command_queue q) {
    cl_mem a = BUFFER(c), b = BUFFER(c);
    int *p = MAP(q, a, CL_MAP_WRITE); // want lost-map-pointer "when 'p' is overwritten"
    p = MAP(q, b, CL_MAP_WRITE);
    UNMAP(q, b, p);
}

struct view { int *data; };

static void open_view(cl_command_queue q, cl_mem m, struct view v) {
    v.data = MAP(q, m, CL_MAP_WRITE); // want lost-map-pointer "a copy that the caller never sees"
}

void struct_copy(cl_command_queue q, cl_mem m) {
    struct view v = {NULL};
    open_view(q, m, v);
    UNMAP(q, m, v.data);
}

int own_memory(cl_context c, cl_command_queue q) {
    static int data[N];
    cl_mem m = OVER(c, data, BYTES);
    MAP(q, m, CL_MAP_READ);
    int first = data[0];
    UNMAP(q, m, data);
    return first;
}

void still_computable(cl_context c, cl_command_queue q) {
    cl_mem m = BUFFER(c);
    int *p = MAP(q, m, CL_MAP_WRITE);
    p += 2;
    UNMAP(q, m, p - 2);
}

void local_copy(cl_command_queue q, cl_mem m, const struct view *shared) {
    struct view v = *shared;
    v.data = MAP(q, m, CL_MAP_WRITE); // want lost-map-pointer "'v.data', which dies unused"
}
