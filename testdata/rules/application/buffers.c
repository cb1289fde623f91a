// Buffers that one function creates, another fills and a third launches with.
#include "../application.h"

struct job { cl_kernel blend, fill; cl_mem result, input, counts; };

static cl_mem make(cl_context context, cl_mem_flags flags, size_t bytes) { return clCreateBuffer(context, flags, bytes, NULL, NULL); }

void create(cl_context context, struct job *job, size_t n) {
    job->blend = clCreateKernel(built(context), "blend", NULL);
    job->result = make(context, CL_MEM_READ_ONLY, n * sizeof(float));
    job->input = make(context, CL_MEM_READ_ONLY, n * sizeof(double));
    job->fill = clCreateKernel(built(context), "fill", NULL);
    job->counts = make(context, CL_MEM_READ_ONLY, n * sizeof(int));
    SET(job->fill, 0, job->counts);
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

void clear(cl_command_queue queue, struct job *job, size_t n, int value) {
    SET(job->fill, 1, value);
    LAUNCH(queue, job->fill, n); // want kernel-access "assumes same-object"
}
