#include "../host.h"

void freed_before_use(cl_context c, cl_command_queue q, cl_mem to) {
    int *data = calloc(N, sizeof *data);
    cl_mem m = OVER(c, data, BYTES);
    free(data);
    COPY(q, m, to); // want host-ptr-lifetime "error: clEnqueueCopyBuffer uses 'm'"
    clReleaseMemObject(m);
}

void freed_while_pending(cl_context c, cl_command_queue q, cl_mem to) {
    int *data = calloc(N, sizeof *data);
    cl_mem m = OVER(c, data, BYTES);
    COPY(q, m, to);
    clReleaseMemObject(m);
    free(data); // want host-ptr-lifetime "may still use it"
}

void freed_last(cl_context c, cl_command_queue q, cl_mem to) {
    int *data = calloc(N, sizeof *data);
    cl_mem m = OVER(c, data, BYTES);
    COPY(q, m, to);
    clReleaseMemObject(m);
    clFinish(q);
    free(data);
}

void freed_just_too_early(cl_context c) {
    int *data = calloc(N, sizeof *data);
    cl_mem m = OVER(c, data, BYTES);
    free(data);
    clReleaseMemObject(m); // want host-ptr-lifetime "warning: "
}

void copied(cl_context c, cl_command_queue q, cl_mem to) {
    int *data = calloc(N, sizeof *data);
    cl_mem m = clCreateBuffer(c, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    free(data);
    COPY(q, m, to);
}

void source_of_a_transfer(cl_command_queue q, cl_mem m) {
    int *data = calloc(N, sizeof *data);
    free(data);
    WRITE(q, m, CL_TRUE, data); // want host-ptr-lifetime "which is gone"
}

static const float *gain(void) {
    float local = 2;
    const float *p = &local;
    return p;
}

void dead_inputs(cl_program program, cl_kernel k) {
    char *options = strdup("-cl-mad-enable");
    free(options);
    clBuildProgram(program, 0, NULL, options, NULL, NULL); // want host-ptr-lifetime "which is gone"
    clSetKernelArg(k, 0, sizeof(float), gain()); // want host-ptr-lifetime "'local', which is gone"
}
