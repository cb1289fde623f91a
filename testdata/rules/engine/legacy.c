#include <CL/cl.h>

struct filter { cl_command_queue queue; cl_kernel scale; cl_mem taps, scratch; };

static const char *text = "kernel void scale(global float *v, float by) { v[get_global_id(0)] *= by; }";
static cl_mem table, temporary;

void filter_apply(struct filter *f, double by, void *data) {
    clSetKernelArg(f->scale, 1, sizeof by, &by); // want arg-size
    size_t n = 16;
    clEnqueueNDRangeKernel(f->queue, f->scale, 1, NULL, &n, NULL, 0, NULL, NULL); // want arg-unset "argument 0"
    clEnqueueReadBuffer(f->queue, f->taps, CL_TRUE, 0, 128, data, 0, NULL, NULL); // want buffer-range
    clEnqueueReadBuffer(f->queue, f->scratch, CL_TRUE, 0, 128, data, 0, NULL, NULL);
    clEnqueueReadBuffer(f->queue, table, CL_TRUE, 0, 128, data, 0, NULL, NULL); // want buffer-range
    clEnqueueReadBuffer(f->queue, temporary, CL_TRUE, 0, 128, data, 0, NULL, NULL);
}

void filter_open(struct filter *f, cl_context context) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    f->scale = clCreateKernel(program, "scale", NULL);
    f->taps = clCreateBuffer(context, 0, 64, NULL, NULL);
    f->scratch = clCreateBuffer(context, 0, 64, NULL, NULL);
    table = clCreateBuffer(context, 0, 32, NULL, NULL);
    temporary = clCreateBuffer(context, 0, 32, NULL, NULL);
    clReleaseMemObject(temporary);
}

void filter_grow(struct filter *f, cl_context context) {
    clReleaseMemObject(f->scratch);
    f->scratch = clCreateBuffer(context, 0, 256, NULL, NULL);
}

void filter_close(struct filter *f) {
    clReleaseKernel(f->scale);
    clReleaseMemObject(f->taps);
}
