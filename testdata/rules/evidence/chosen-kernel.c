#include "../host.h"

struct filter { cl_kernel kernel; int in_place; };
int choose(void);

void start(struct filter *f, cl_context c) {
    f->in_place = choose();
    f->kernel = kernel_named(c, f->in_place ? "bump" : "copy");
}

void apply(struct filter *f, cl_mem in, cl_mem out) {
    SET(f->kernel, 0, in);
    if (!f->in_place) SET(f->kernel, 1, out);
}
