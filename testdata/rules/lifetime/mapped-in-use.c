#include "../host.h"

void kernel_writes(cl_context c, cl_command_queue q, cl_mem m) {
    cl_kernel k = kernel_named(c, "fill");
    int *p = MAP(q, m, CL_MAP_READ);
    SET(k, 0, m);
    LAUNCH(q, k); // want mapped-in-use "error: kernel 'fill' writes 'm' while it is still mapped"
    UNMAP(q, m, p);
}

void kernel_reads(cl_context c, cl_command_queue q, cl_mem m, cl_mem out) {
    cl_kernel k = kernel_named(c, "copy");
    int *p = MAP(q, m, CL_MAP_READ);
    SET(k, 0, m);
    SET(k, 1, out);
    LAUNCH(q, k);
    UNMAP(q, m, p);
}

void unknown_kernel(cl_command_queue q, cl_kernel k, cl_mem m) {
    int *p = MAP(q, m, CL_MAP_WRITE);
    SET(k, 0, m);
    LAUNCH(q, k); // want mapped-in-use "warning: "
    UNMAP(q, m, p);
}

void parent(cl_context c, cl_command_queue q, cl_mem from) {
    cl_buffer_region all = {0, BYTES};
    cl_mem whole = BUFFER(c);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &all, NULL);
    int *p = MAP(q, part, CL_MAP_WRITE);
    COPY(q, from, whole); // want mapped-in-use "'part' is still mapped"
    UNMAP(q, part, p);
}

void staging(cl_command_queue q, cl_mem pinned, cl_mem device) {
    int *p = MAP(q, pinned, CL_MAP_WRITE);
    WRITE(q, device, CL_TRUE, p);
    WRITE(q, pinned, CL_TRUE, p); // want mapped-in-use
    UNMAP(q, pinned, p);
}

void write_maps(cl_command_queue q, cl_mem m) {
    int *low = clEnqueueMapBuffer(q, m, CL_TRUE, CL_MAP_WRITE, 0, 16, NO_EVENTS, NULL);
    int *high = clEnqueueMapBuffer(q, m, CL_TRUE, CL_MAP_WRITE, 16, 16, NO_EVENTS, NULL);
    int *last = clEnqueueMapBuffer(q, m, CL_TRUE, CL_MAP_WRITE, 24, 16, NO_EVENTS, NULL); // want mapped-in-use "twice"
    UNMAP(q, m, low);
    UNMAP(q, m, high);
    UNMAP(q, m, last);
}

void starts_after_the_unmap(cl_context c, cl_device_id d, cl_mem m, cl_mem to) {
    cl_command_queue host = QUEUE(c, d, 0), work = QUEUE(c, d, 0);
    cl_event go = clCreateUserEvent(c, NULL);
    int *p = MAP(host, m, CL_MAP_WRITE);
    clEnqueueCopyBuffer(work, m, to, 0, 0, BYTES, 1, &go, NULL);
    UNMAP(host, m, p);
    clFinish(host);
    clSetUserEventStatus(go, CL_COMPLETE);
}
