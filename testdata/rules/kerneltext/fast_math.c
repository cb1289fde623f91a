#include "../host.h"

static void build(cl_context context, const char *text, const char *options) {
    clBuildProgram(clCreateProgramWithSource(context, 1, &text, NULL, NULL), 0, NULL, options, NULL, NULL);
}

void tests(cl_context context) {
    build(context,
          "float clean(float x) { return isnan(x) ? 0 : x; }\n" // want fast-math-nan "note 11: so may 'isinf(*v)'"
          "kernel void k(global float *v) {\n"
          "    if (isinf(*v)) return;\n"
          "    v[1] = clean(*v); }\n",
          "-cl-mad-enable -cl-fast-relaxed-math");
    build(context, "kernel void k(global float *v) { if (v[0] != v[0]) v[1] = 0; }", "-cl-finite-math-only"); // want fast-math-nan "-cl-finite-math-only promises"
    build(context, "kernel void k(global float *v) { if (v[0] == -INFINITY) v[1] = 0; }", "-cl-finite-math-only"); // want fast-math-nan
}

void look_alikes(cl_context context) {
    build(context, "kernel void k(global float *v) { if (isnan(v[0])) v[2] = 0; }", "-cl-unsafe-math-optimizations");
    build(context, "kernel void k(global float *v) { if ((as_int(v[0]) & 0x7fffffff) > 0x7f800000 || v[0] != v[1]) v[2] = 0; }", "-cl-fast-relaxed-math");
    build(context, "int bad(float x) { return isnan(x); }\nkernel void k(global int *v) { v[1] = v[0] == v[0]; }", "-cl-fast-relaxed-math");
    build(context, "kernel void k(global float *v) {\n#ifndef __FAST_RELAXED_MATH__\nif (isnan(*v)) v[1] = 0;\n#endif\n}", "-cl-fast-relaxed-math");
}
