#include "../host.h"

void overlapping(cl_context c, cl_command_queue q) {
    static int data[2 * N];
    cl_mem a = OVER(c, data, BYTES), b = OVER(c, data + N / 2, BYTES);
    COPY(q, a, b); // want host-ptr-alias "the same bytes of 'data'"
}

void side_by_side(cl_context c, cl_command_queue q) {
    static int data[2 * N];
    cl_mem a = OVER(c, data, BYTES), b = OVER(c, data + N, BYTES);
    COPY(q, a, b);
}

void one_after_the_other(cl_context c, cl_command_queue q, cl_mem from, int *data) {
    for (int i = 0; i < 2; i++) {
        cl_mem m = OVER(c, data, BYTES);
        COPY(q, from, m);
        clFinish(q);
        clReleaseMemObject(m);
    }
}

void a_new_buffer_each_round(cl_context c, cl_command_queue q, cl_kernel k, int *data) {
    for (int i = 0; i < 3; i++) {
        cl_mem m = OVER(c, data, BYTES);
        SET(k, 0, m);
        LAUNCH(q, k);
        UNMAP(q, m, MAP(q, m, CL_MAP_READ));
        clReleaseMemObject(m);
    }
    clFinish(q);
}
