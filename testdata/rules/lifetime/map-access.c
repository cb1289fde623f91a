#include "../host.h"

void write_through_read(cl_command_queue q, cl_mem m) {
    int *p = MAP(q, m, CL_MAP_READ);
    memset(p, 0, BYTES); // want map-access "mapped for reading only"
    p[0] = 1;
    UNMAP(q, m, p);
}

void read_through_write(cl_command_queue q, cl_mem m) {
    int *p = MAP(q, m, CL_MAP_WRITE);
    p[0] += 1;
    UNMAP(q, m, p);
}

void read_discarded(cl_command_queue q, cl_mem m) {
    int *p = MAP(q, m, CL_MAP_WRITE_INVALIDATE_REGION);
    p[0] += 1; // want map-access "read before it is written"
    UNMAP(q, m, p);
}

void read_own_write(cl_command_queue q, cl_mem m) {
    int *p = MAP(q, m, CL_MAP_WRITE_INVALIDATE_REGION);
    p[0] = 1;
    p[1] = p[0];
    UNMAP(q, m, p);
}

void write_through_own_memory(cl_context c, cl_command_queue q, int *data) {
    cl_mem m = OVER(c, data, BYTES);
    int *p = MAP(q, m, CL_MAP_READ);
    data[3] = 1; // want map-access
    UNMAP(q, m, p);
}

int device_copy_is_newer(cl_context c, cl_command_queue q, cl_mem from, int *data) {
    cl_mem m = OVER(c, data, BYTES);
    COPY(q, from, m);
    clFinish(q);
    return data[0]; // want map-access "warning: "
}

int read_into_own_memory(cl_context c, cl_command_queue q, cl_mem from, int *data) {
    cl_mem m = OVER(c, data, BYTES);
    COPY(q, from, m);
    READ(q, m, CL_TRUE, data);
    return data[0];
}

void svm(cl_context c) {
    int *fine = clSVMAlloc(c, CL_MEM_SVM_FINE_GRAIN_BUFFER, BYTES, 0);
    int *coarse = clSVMAlloc(c, CL_MEM_READ_WRITE, BYTES, 0);
    fine[0] = 1;
    coarse[0] = 1; // want map-access "coarse-grained"
}

void written_between_launches(cl_context c, cl_command_queue q, int *data) {
    cl_kernel k = kernel_named(c, "bump");
    cl_mem m = OVER(c, data, BYTES);
    SET(k, 0, m);
    data[0] = 1;
    LAUNCH(q, k);
    clFinish(q);
    data[0] = 2; // want map-access "warning: 'data' is written with no map"
    LAUNCH(q, k);
    clFinish(q);
}

void written_and_sent_between_launches(cl_context c, cl_command_queue q, int *data) {
    cl_kernel k = kernel_named(c, "bump");
    cl_mem m = OVER(c, data, BYTES);
    SET(k, 0, m);
    LAUNCH(q, k);
    clFinish(q);
    data[0] = 2;
    WRITE(q, m, CL_TRUE, data);
    LAUNCH(q, k);
    int *view = MAP(q, m, CL_MAP_WRITE);
    data[0] = 3;
    UNMAP(q, m, view);
    LAUNCH(q, k);
    clFinish(q);
}
