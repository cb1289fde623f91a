// Kernels in a struct that is reached through an untyped pointer, and arguments that are set in several functions.
#include "../application.h"

struct state { cl_program program; cl_kernel fill, shift, blend; };
struct plugin { void *data; };

void build(struct plugin *plugin, cl_context context) {
    struct state *s = malloc(sizeof *s);
    s->program = built(context);
    plugin->data = s;
}

void create(struct plugin *plugin) {
    struct state *s = plugin->data;
    s->fill = clCreateKernel(s->program, "fill", NULL);
    s->shift = clCreateKernel(s->program, "shift", NULL);
    s->blend = clCreateKernel(s->program, "blend", NULL);
}

void set_value(struct plugin *plugin, int value) {
    struct state *s = plugin->data;
    SET(s->fill, 1, value);
}

void run_fill(struct plugin *plugin, cl_command_queue queue, cl_mem out, size_t n) {
    struct state *s = plugin->data;
    SET(s->fill, 0, out);
    LAUNCH(queue, s->fill, n);
}

void run_shift(struct plugin *plugin, cl_command_queue queue, cl_mem out, size_t n, int by) {
    struct state *s = plugin->data;
    SET(s->shift, 0, out);
    SET(s->shift, 1, by); // want arg-size "error: argument 1 of 'shift' ('long by') takes 8 bytes"
    LAUNCH(queue, s->shift, n);
}

void run_blend(struct plugin *plugin, cl_command_queue queue, cl_mem out, cl_mem in, size_t n) {
    struct state *s = plugin->data;
    SET(s->blend, 0, out);
    SET(s->blend, 1, in);
    LAUNCH(queue, s->blend, n); // want arg-unset "assumes all-setters"
}
