#include <CL/cl.h>

static void build(cl_context context, const char *text, const char *options) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, options, NULL, NULL);
}

void lacking(cl_context context) {
    build(context, "kernel void a(global int *v) { v[get_global_id(0)] = work_group_reduce_add(1); }", NULL); // want language-version "with no -cl-std"
    build(context, "kernel void b(read_write image2d_t picture) {}", "-cl-std=CL1.2"); // want language-version "a read_write image needs OpenCL C 2.0, but the program is built with -cl-std=CL1.2"
    build(context, "kernel void c(global int *v) { v[get_global_id(0)] = popcount(7); }", "-cl-std=CL1.1"); // want language-version "needs OpenCL C 1.2"
    build(context, "kernel void d(read_only pipe int in) {}", ""); // want language-version "a pipe"
}

// One option is the cause of all three.
void once(cl_context context) {
    build(context,
          "global atomic_int count;\n" // want language-version "note 18: for the same reason"
          "kernel void e() { atomic_fetch_add(&count, 1); }\n",
          "-cl-mad-enable");
}

void legal(cl_context context, const char *options) {
    build(context, "kernel void f(global int *v) { v[get_global_id(0)] = work_group_reduce_add(1); }", "-cl-std=CL3.0");
    build(context, "kernel void g(global int *v) { v[get_global_id(0)] = ctz(4); }", options);
    build(context, "int ctz(int x) { return 31 - clz(x & -x); } kernel void h(global int *v) { v[get_global_id(0)] = ctz(4); }", "");
    build(context, "kernel void i(global int *v) { v[get_global_id(0)] = sub_group_reduce_add(1); }", "");
    build(context,
          "kernel void j(global int *v) {\n"
          "#if __OPENCL_C_VERSION__ >= 200\n"
          "    work_group_barrier(CLK_LOCAL_MEM_FENCE);\n"
          "#endif\n"
          "    int pipe = 1, generic = 2, memory_order = 3;\n"
          "    v[get_global_id(0)] = pipe + generic + memory_order;\n"
          "}\n",
          "");
    build(context, "kernel void k(global float4 *v) { v[get_global_id(0)] *= 0.5 * M_PI; }", "-cl-single-precision-constant");
}

// A number that is formatted into the options cannot hide -cl-std, but a string can.
void computed(cl_context context, int n, const char *more) {
    char options[64];
    sprintf(options, "-DN=%d", n);
    build(context, "kernel void n(global int *v) { v[get_global_id(0)] = work_group_reduce_add(1); }", options); // want language-version "warning: "
    sprintf(options, "-DN=%d %s", n, more);
    build(context, "kernel void o(global int *v) { v[get_global_id(0)] = work_group_reduce_add(1); }", options);
}
