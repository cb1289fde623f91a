#include <CL/cl.h>

struct gpu { cl_context context; cl_program tools, extras; };

static cl_program build(cl_context c, const char *text) {
    cl_program program = clCreateProgramWithSource(c, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return program;
}

cl_kernel gpu_start(struct gpu *g) {
    g->tools = build(g->context, "kernel void scale(float by) {}\nkernel void shift(float by) {}\n");
    g->extras = build(g->context, "kernel void shift(double by) {}\nkernel void idle() {}\n");
    return clCreateKernel(g->extras, "idle", NULL);
}

void one_kernel_has_the_name(cl_program program, double by) {
    cl_kernel kernel = clCreateKernel(program, "scale", NULL);
    clSetKernelArg(kernel, 0, sizeof by, &by); // want arg-size "warning: "
}

void two_have_it(cl_program program, double by) {
    cl_kernel kernel = clCreateKernel(program, "shift", NULL);
    clSetKernelArg(kernel, 0, sizeof by, &by);
}

void built_here_from_unknown_text(cl_context c, const char *text, double by) {
    cl_kernel kernel = clCreateKernel(build(c, text), "scale", NULL);
    clSetKernelArg(kernel, 0, sizeof by, &by); // want arg-size "assumes name-match"
}

struct cache { int count; cl_program programs[8]; };

void cache_add(struct cache *cache, cl_context c) {
    const char *text = "kernel void negate(float by) {}\n";
    cache->programs[cache->count] = clCreateProgramWithSource(c, 1, &text, NULL, NULL);
    clBuildProgram(cache->programs[0], 0, NULL, NULL, NULL, NULL);
}

void its_build_was_not_followed(cl_program program, double by) {
    cl_kernel kernel = clCreateKernel(program, "negate", NULL);
    clSetKernelArg(kernel, 0, sizeof by, &by); // want arg-size "warning: "
}
