#include "../host.h"

void released(cl_context c, cl_command_queue q) {
    cl_mem m = BUFFER(c);
    int *p = MAP(q, m, CL_MAP_WRITE);
    p[0] = 1;
    clReleaseMemObject(m); // want missing-unmap "released while it is still mapped"
}

int early_return(cl_command_queue q, cl_mem m) {
    int *p = MAP(q, m, CL_MAP_READ); // want missing-unmap "never unmapped"
    if (p[0]) return 1;
    UNMAP(q, m, p);
    return 0;
}

void again_and_again(cl_command_queue q, cl_mem m, int **views) {
    for (int i = 0; i < 4; i++)
        views[i] = MAP(q, m, CL_MAP_READ); // want missing-unmap "again and again"
}

int *left_to_the_caller(cl_command_queue q, cl_mem m) { return MAP(q, m, CL_MAP_READ); }

void unmapped_elsewhere(cl_context c, cl_command_queue q) {
    struct { cl_mem m; int *p; } view;
    cl_mem m = view.m = BUFFER(c);
    view.p = MAP(q, m, CL_MAP_WRITE);
    unseen(&view);
    clReleaseMemObject(m);
}

void map_failed(cl_context c, cl_command_queue q) {
    cl_mem m = BUFFER(c);
    int *p = MAP(q, m, CL_MAP_WRITE);
    if (p) UNMAP(q, m, p);
    clReleaseMemObject(m);
}

void only_the_object_is_handed_on(cl_context c, cl_command_queue q) {
    cl_mem m = BUFFER(c);
    int *p = MAP(q, m, CL_MAP_WRITE); // want missing-unmap
    p[0] = 1;
    unseen(m);
    clReleaseMemObject(m);
}
