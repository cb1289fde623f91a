// Buffers that one function creates, another fills and a third launches with.
#include "../application.h"

struct job { cl_kernel blend; cl_mem result, input; };

static cl_mem make(cl_context context, cl_mem_flags flags, size_t bytes) { return clCreateBuffer(context, flags, bytes, NULL, NULL); }

void create(cl_context context, struct job *job, size_t n) {
    job->blend = clCreateKernel(built(context), "blend", NULL);
    job->result = make(context, CL_MEM_READ_ONLY, n * sizeof(float));
    job->input = make(context, CL_MEM_READ_ONLY, n * sizeof(double));
}

void upload(cl_command_queue queue, struct job *job, const double *values, size_t n) {
    clEnqueueWriteBuffer(queue, job->input, CL_TRUE, 0, n * sizeof *values, values, 0, NULL, NULL); // want element-type "double"
}

void run(cl_command_queue queue, struct job *job, size_t n, float part) {
    SET(job->blend, 0, job->result);
    SET(job->blend, 1, job->input);
    SET(job->blend, 2, part);
    LAUNCH(queue, job->blend, n); // want kernel-access "writes 'job->result'"
}
