#include "../host.h"

struct filter { cl_kernel kernel; int ready, in_place; float width, height; };
void prepare(struct filter *);

static void start(struct filter *f, cl_context c) {
    f->in_place = f->width > 17.0f || f->height > 17.0f;
    f->kernel = kernel_named(c, f->in_place ? "bump" : "copy");
}

// The flag that chose the kernel is forgotten before it is tested again.
void apply(struct filter *f, cl_context c, cl_mem in, cl_mem out) {
    if (!f->ready) start(f, c);
    prepare(f);
    SET(f->kernel, 0, in);
    if (!f->in_place) SET(f->kernel, 1, out);
}
