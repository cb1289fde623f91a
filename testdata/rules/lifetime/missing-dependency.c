#include "../host.h"

void out_of_order(cl_context c, cl_device_id d, cl_mem m, int *data) {
    cl_command_queue q = QUEUE(c, d, OUT_OF_ORDER);
    cl_kernel k = kernel_named(c, "fill");
    SET(k, 0, m);
    LAUNCH(q, k);
    READ(q, m, CL_TRUE, data); // want missing-dependency "nothing orders it after the write by kernel 'fill'"
}

void from_a_property_list(cl_context c, cl_device_id d, cl_mem a, cl_mem b) {
    cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, OUT_OF_ORDER, 0};
    cl_command_queue q = clCreateCommandQueueWithProperties(c, d, properties, NULL);
    COPY(q, a, b);
    COPY(q, b, a); // want missing-dependency
}

void two_queues(cl_context c, cl_device_id d, cl_mem a, cl_mem b, int *data) {
    cl_command_queue up = QUEUE(c, d, 0), work = QUEUE(c, d, 0);
    WRITE(up, a, CL_FALSE, data);
    COPY(work, a, b); // want missing-dependency "on 'up'"
}

void linked_by_a_later_event(cl_context c, cl_device_id d, cl_mem a, cl_mem b, int *data) {
    cl_command_queue up = QUEUE(c, d, 0), work = QUEUE(c, d, 0);
    cl_event sent;
    WRITE(up, a, CL_FALSE, data);
    clEnqueueMarkerWithWaitList(up, 0, NULL, &sent);
    clEnqueueBarrierWithWaitList(work, 1, &sent, NULL);
    COPY(work, a, b);
}

void in_order(cl_context c, cl_device_id d, cl_mem a, cl_mem b) {
    cl_command_queue q = QUEUE(c, d, 0);
    COPY(q, a, b);
    COPY(q, b, a);
}

void halves_and_readers(cl_context c, cl_device_id d, cl_mem a, cl_mem b) {
    cl_command_queue q = QUEUE(c, d, OUT_OF_ORDER);
    clEnqueueCopyBuffer(q, a, b, 0, 0, 128, NO_EVENTS);
    clEnqueueCopyBuffer(q, a, b, 0, 128, 128, NO_EVENTS);
}

void sub_buffers(cl_context c, cl_device_id d, cl_mem whole, int *data) {
    cl_command_queue q = QUEUE(c, d, OUT_OF_ORDER);
    cl_buffer_region regions[] = {{0, BYTES}, {BYTES, BYTES}, {BYTES + 128, BYTES}};
    cl_mem parts[3];
    for (int i = 0; i < 3; i++) parts[i] = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &regions[i], NULL);
    WRITE(q, parts[0], CL_FALSE, data);
    WRITE(q, parts[1], CL_FALSE, data);
    WRITE(q, parts[2], CL_FALSE, data); // want missing-dependency
}

void a_marker_holds_nothing_back(cl_context c, cl_device_id d, cl_mem m) {
    cl_command_queue q = QUEUE(c, d, OUT_OF_ORDER);
    cl_kernel k = kernel_named(c, "bump");
    SET(k, 0, m);
    for (int i = 0; i < 4; i++) {
        LAUNCH(q, k); // want missing-dependency
        clEnqueueMarkerWithWaitList(q, NO_EVENTS);
    }
}

void repeats_that_store_the_same(cl_context c, cl_device_id d, cl_mem m) {
    cl_command_queue q = QUEUE(c, d, OUT_OF_ORDER);
    cl_kernel k = kernel_named(c, "fill");
    SET(k, 0, m);
    for (int i = 0; i < 4; i++) LAUNCH(q, k);
}

void half_is_uploaded(cl_context c, cl_device_id d, int *data) {
    cl_command_queue up = QUEUE(c, d, 0), work = QUEUE(c, d, 0);
    cl_kernel k = kernel_named(c, "bump");
    cl_mem m = BUFFER(c);
    SET(k, 0, m);
    clEnqueueWriteBuffer(up, m, CL_FALSE, 0, BYTES / 2, data, NO_EVENTS);
    LAUNCH(work, k); // want missing-dependency
}
