// Faults and look-alikes that only show after the first round of a loop.
#include "../host.h"

enum { DEPTH = 3, FRAMES = 100 };

void ring_of_reads(cl_command_queue queue, cl_mem frame) {
    int slots[DEPTH][N];
    cl_event done[DEPTH];
    for (int t = 0; t < FRAMES + DEPTH; t++) {
        int s = t % DEPTH;
        if (t >= DEPTH) {
            clWaitForEvents(1, &done[s]);
            clReleaseEvent(done[s]);
            printf("%d\n", slots[s][0]);
        }
        if (t < FRAMES) clEnqueueReadBuffer(queue, frame, CL_FALSE, 0, BYTES, slots[s], 0, NULL, &done[s]);
    }
}

void only_the_last_read_blocks(cl_command_queue queue, cl_mem frame) {
    int pixels[N];
    for (int t = 0; t < FRAMES; t++) READ(queue, frame, t == FRAMES - 1, pixels);
    printf("%d\n", pixels[0]);
}

void staging_is_refilled_too_soon(cl_command_queue queue, cl_mem frame) {
    static int staging[2][N];
    for (int t = 0; t < FRAMES; t++) {
        staging[t & 1][0] = t; // want pending-transfer
        WRITE(queue, frame, CL_FALSE, staging[t & 1]);
    }
    clFinish(queue);
}

void last_chunk_is_short(cl_context context, cl_command_queue queue) {
    static int values[100000];
    const size_t chunk = 768;
    cl_mem all = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof values, NULL, NULL);
    for (size_t at = 0; at < 100000; at += chunk) {
        size_t n = 100000 - at < chunk ? 100000 - at : chunk;
        clEnqueueWriteBuffer(queue, all, CL_TRUE, at * sizeof(int), n * sizeof(int), values + at, NO_EVENTS);
    }
}
