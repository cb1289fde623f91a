#include "fw.h"

void right(fw *f, cl_mem out, size_t n) {
    cl_kernel k = fw_kernel(f, "fill");
    float one = 1;
    fw_set(k, 0, sizeof out, &out);
    fw_set(k, 1, sizeof one, &one);
    fw_launch(f, k, 1, &n, NULL);
    fw_pairs(k, sizeof out, &out, sizeof one, &one, 0, NULL);
    FW_RUN(k, n, out, one);
    FW_RUN("fill_zero", n, out);
}

void wrong(fw *f, cl_mem out, size_t n) {
    cl_kernel k = fw_kernel(f, "fill");
    double one = 1;
    fw_set(k, 0, sizeof out, &out);
    fw_set(k, 1, sizeof one, &one); // want arg-size "error: argument 1 of 'fill'"
    fw_launch(f, k, 1, &n, NULL);
    fw_pairs(k, sizeof out, &out, sizeof one, &one); // want arg-size "error: "
    FW_RUN("fill_zero", n, out, 1); // want arg-index "error: "
    fw_start(); // want gap "need argument 1, but the call has 0"
}

void too_small(fw *f, cl_context context) {
    size_t n = 64;
    cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, n, NULL, NULL);
    cl_kernel k = fw_kernel(f, "overrun");
    fw_set(k, 0, sizeof out, &out);
    fw_set_int(k, 1, n);
    fw_launch(f, k, 1, &n, NULL);
    clReleaseMemObject(out);
}

static int race_id;

void init(void) { race_id = fw_kernel_id("race"); }

void by_id(cl_mem out) {
    fw_set_id(race_id, 0, sizeof out, &out);
    fw_launch_id(race_id, 8, 8);
}

void either_build(fw *f, cl_mem out, size_t n) {
    FW_RUN("typed", n, out, 1.0f);
    FW_RUN("typed", n, out, 1.0);
    FW_RUN("typed", n, out, (char)1); // want arg-size
}

void from_file(cl_mem out, size_t n) {
    cl_kernel k;
    fw_load("kernels/alone.cl", "alone", "-DWIDE=long", &k);
    fw_set(k, 0, sizeof out, &out);
    fw_set_int(k, 1, 1); // want arg-size "error: "
    fw_load("fill.cl", "fil", "", &k); // want kernel-name "did you mean 'fill'"
}

struct fw_object *fw_open(const char *name);
struct table { void (*set_value)(struct fw_object *k, int index, const void *value); };

void through_pointers(struct table *api, cl_mem out, int which) {
    struct fw_object *k = fw_open("fill");
    double one = 1;
    if (!k) return;
    api->set_value(k, 0, &out);
    api->set_value(k, 1, &one); // want arg-size "error: "
}
