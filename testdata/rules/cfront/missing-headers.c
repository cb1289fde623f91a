#include <CL/cl.h>
#include <glib.h>
#include "job.h"

void member_of_unseen_struct(cl_command_queue queue, cl_mem buffer) {
    job_t *job = malloc(256);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 16, &job->result, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 512, job, 0, NULL, NULL); // want host-size
}

void glib_allocations(cl_command_queue queue, cl_mem buffer) {
    cl_uint *counts = g_new0(unsigned int, 16);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 64, counts, 0, NULL, NULL);
    counts = g_renew(cl_uint, counts, 32);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 128, counts, 0, NULL, NULL);
    float *sums = g_new(float, 16);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 128, sums, 0, NULL, NULL); // want host-size "64 bytes"
}

void glib_lengths(cl_command_queue queue, cl_mem buffer) {
    float taps[5];
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, G_N_ELEMENTS(taps) * 4, taps, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, G_N_ELEMENTS(taps) * 8, taps, 0, NULL, NULL); // want host-size "40 bytes"
}
