// Correct programs whose loops, threads and callbacks hide the order of things. None may raise anything.
#include "../host.h"
#include <pthread.h>

static cl_event gate;

static void *open_gate(void *unused) {
    clSetUserEventStatus(gate, CL_COMPLETE);
    return NULL;
}

void gate_in_a_global(cl_context c) {
    pthread_t thread;
    gate = clCreateUserEvent(c, NULL);
    pthread_create(&thread, NULL, open_gate, NULL);
    clWaitForEvents(1, &gate);
}

static void CL_CALLBACK consume(cl_event event, cl_int status, void *data) { free(data); }

void freed_by_a_callback(cl_command_queue q, cl_mem m) {
    int *data = malloc(BYTES);
    cl_event done;
    clEnqueueReadBuffer(q, m, CL_FALSE, 0, BYTES, data, 0, NULL, &done);
    clSetEventCallback(done, CL_COMPLETE, consume, data);
    clReleaseEvent(done);
}

int chain_of_events(cl_context c, cl_device_id d, cl_mem m, int rounds, int *data) {
    cl_command_queue q = QUEUE(c, d, OUT_OF_ORDER);
    cl_kernel k = kernel_named(c, "bump");
    cl_event last, next;
    SET(k, 0, m);
    clEnqueueWriteBuffer(q, m, CL_FALSE, 0, BYTES, data, 0, NULL, &last);
    for (int i = 0; i < rounds; i++) {
        clEnqueueNDRangeKernel(q, k, 1, NULL, all_items, NULL, 1, &last, &next);
        clReleaseEvent(last);
        last = next;
    }
    clEnqueueReadBuffer(q, m, CL_TRUE, 0, BYTES, data, 1, &last, NULL);
    clReleaseEvent(last);
    return data[0]++;
}

void ping_pong(cl_context c, cl_command_queue q, int rounds, int *data) {
    cl_mem sides[2] = {BUFFER(c), BUFFER(c)};
    cl_kernel k = kernel_named(c, "copy");
    WRITE(q, sides[0], CL_FALSE, data);
    for (int i = 0; i < rounds; i++) {
        SET(k, 0, sides[i % 2]);
        SET(k, 1, sides[(i + 1) % 2]);
        LAUNCH(q, k);
    }
    READ(q, sides[rounds % 2], CL_TRUE, data);
    data[1] = 0;
}

void a_queue_for_each_part(cl_context c, cl_device_id d, cl_mem m, int parts) {
    cl_command_queue *queues = malloc(parts * sizeof *queues);
    int *data = calloc(parts, BYTES);
    for (int i = 0; i < parts; i++) queues[i] = QUEUE(c, d, 0);
    for (int i = 0; i < parts; i++) READ(queues[i], m, CL_FALSE, data + i * N);
    for (int i = 0; i < parts; i++) clFinish(queues[i]);
    free(data);
    free(queues);
}

int only_the_last_blocks(cl_command_queue q, cl_mem m, int *data) {
    for (int i = 0; i < 100; i++) READ(q, m, i == 99, data);
    return data[0];
}

void mapped_on_demand(cl_command_queue q, cl_mem m, int rounds) {
    int *p = NULL;
    for (int i = 0; i < rounds; i++) {
        if (!p) p = MAP(q, m, CL_MAP_WRITE);
        p[0] = i;
        if (rand() & 1) {
            UNMAP(q, m, p);
            p = NULL;
        }
    }
    if (p) UNMAP(q, m, p);
}
