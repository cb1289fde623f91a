#include <CL/cl.h>

struct plugin { int id; void *private; };
struct state { cl_command_queue queue; cl_kernel scale; cl_mem pixels; int ready; };
struct late { cl_command_queue queue; cl_kernel shift; int ready; };

void log_frame(struct plugin *p);

static const char *text = "kernel void scale(global float *v, float by) { v[get_global_id(0)] *= by; }\n"
                          "kernel void shift(global int *v, int by) { v[get_global_id(0)] += by; }";

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

void plugin_run(struct plugin *p, double by, void *data) {
    struct state *s = p->private;
    log_frame(p);
    clSetKernelArg(s->scale, 1, sizeof by, &by); // want arg-size
    // Another instance may have a larger buffer.
    clEnqueueReadBuffer(s->queue, s->pixels, CL_TRUE, 0, 128, data, 0, NULL, NULL);
}

void plugin_open(struct plugin *p, cl_context context) {
    struct state *s = p->private;
    s->scale = make(context, "scale");
    s->pixels = clCreateBuffer(context, 0, 64, NULL, NULL);
}

static void set_amount(struct plugin *p, long by) {
    struct late *s = p->private;
    clSetKernelArg(s->shift, 1, sizeof by, &by); // want arg-size
}

void late_run(struct plugin *p, cl_context context, int verbose) {
    struct late *s = p->private;
    if (verbose)
        log_frame(p);
    if (!s->ready)
        s->shift = make(context, "shift");
    log_frame(p);
    set_amount(p, 2);
}
