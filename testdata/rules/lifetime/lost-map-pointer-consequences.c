// A fault of the pointer that missed a mapping's address is a note of the finding that it was lost.
#include "../host.h"

static void map_both(cl_command_queue q, cl_mem a, cl_mem b, int *first, int *second) {
    first = MAP(q, a, CL_MAP_WRITE);  // want lost-map-pointer "'map_both' is called here; note 10: as a result, ptr is NULL, which clEnqueueWriteBuffer does not accept; help"
    second = MAP(q, b, CL_MAP_WRITE); // want lost-map-pointer "'map_both' is called here; note 11: as a result, the pointer 'y' is never set"
}

static void upload(cl_command_queue q, cl_mem to, int *x, int *y, int *z) {
    WRITE(q, to, CL_TRUE, x);
    WRITE(q, to, CL_TRUE, y);
    WRITE(q, to, CL_TRUE, z); // want invalid-argument "ptr is NULL"
}

void each_has_its_own(cl_context c, cl_command_queue q, cl_mem to) {
    int *left = NULL, *right, *unrelated = NULL;
    map_both(q, BUFFER(c), BUFFER(c), left, right);
    upload(q, to, left, right, unrelated);
}

struct view { int *other, *data; };

static void open_view(cl_command_queue q, cl_mem m, struct view v) {
    v.data = MAP(q, m, CL_MAP_WRITE); // want lost-map-pointer "note 30: as a result, ptr is NULL"
}

void member(cl_context c, cl_command_queue q, cl_mem to) {
    struct view v = {NULL, NULL};
    open_view(q, BUFFER(c), v);
    WRITE(q, to, CL_TRUE, v.data);
    WRITE(q, to, CL_TRUE, v.other); // want invalid-argument "ptr is NULL"
}

static void map_one(cl_command_queue q, cl_mem m, int *p) {
    p = MAP(q, m, CL_MAP_WRITE); // want lost-map-pointer "note 43: as a result, ptr is NULL, which clEnqueueWriteBuffer does not accept; note 44: as a result"
}

void two_callers(cl_context c, cl_command_queue q, cl_mem to) {
    int *a = NULL, *b = NULL;
    WRITE(q, to, CL_TRUE, a); // want invalid-argument "ptr is NULL"
    map_one(q, BUFFER(c), a);
    map_one(q, BUFFER(c), b);
    WRITE(q, to, CL_TRUE, a);
    WRITE(q, to, CL_TRUE, b);
}
