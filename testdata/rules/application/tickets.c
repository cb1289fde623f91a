// A framework that gives out numbers for kernels, and takes their arguments as a list.
#include "../application.h"

static struct { cl_program program; cl_kernel kernels[512]; int used; } registry;

int create_kernel(const char *name) {
    registry.kernels[registry.used] = clCreateKernel(registry.program, name, NULL);
    return registry.used++;
}

void run_kernel(cl_command_queue queue, int kernel, size_t items, ...) {
    va_list args;
    va_start(args, items);
    for (int i = 0;; i++) {
        size_t size = va_arg(args, size_t);
        if (size == 0) break;
        clSetKernelArg(registry.kernels[kernel], i, size, va_arg(args, void *));
    }
    va_end(args);
    LAUNCH(queue, registry.kernels[kernel], items);
}

#define ARG(x) sizeof(x), (void *)&(x)
struct module { int fill, shift, blend; };

void init(struct module *m) {
    m->fill = create_kernel("fill");
    m->shift = create_kernel("shift");
    m->blend = create_kernel("blend");
}

void process(struct module *m, cl_command_queue queue, cl_mem out, size_t n, int value) {
    run_kernel(queue, m->fill, n, ARG(out), ARG(value), (size_t)0);
    run_kernel(queue, m->shift, n, ARG(out), ARG(value), (size_t)0); // want arg-size "'shift'"
    run_kernel(queue, m->blend, n, ARG(out), ARG(out), (size_t)0); // want arg-unset "'blend'"
}
