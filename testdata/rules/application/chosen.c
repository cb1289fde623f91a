// A variable holds one of two kernels, and the arguments follow the choice.
#include "../application.h"

struct gpu { cl_kernel fill, blend, shift; };
int wants_blend(void);

void init(struct gpu *g, cl_context context) {
    cl_program program = built(context);
    g->fill = clCreateKernel(program, "fill", NULL);
    g->blend = clCreateKernel(program, "blend", NULL);
    g->shift = clCreateKernel(program, "shift", NULL);
}

void right(int blends, struct gpu *g, cl_command_queue queue, cl_mem out, size_t n, int value, float part) {
    cl_kernel kernel = g->fill;
    if (blends) kernel = g->blend;
    int i = 0;
    SET(kernel, i++, out);
    if (wants_blend()) {
        SET(kernel, i++, out);
        SET(kernel, i++, part);
    } else {
        SET(kernel, i++, value);
    }
    LAUNCH(queue, kernel, n);
}

void wrong(int shifts, struct gpu *g, cl_command_queue queue, cl_mem out, size_t n, int value) {
    cl_kernel kernel = shifts ? g->shift : g->fill;
    SET(kernel, 0, out);
    SET(kernel, 1, value); // want arg-size "'shift'"
    LAUNCH(queue, kernel, n);
}
