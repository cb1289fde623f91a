// A file that is included within a declaration, and not found, may hold anything.
#include <CL/cl.h>
#include "config.h"

static const char after[] = ""
#include "fill.inc"
    ;
static const char *before =
#include "types.inc" // want gap "not known"
    "kernel void f(global real *a) { a[0] = ONE; }"; // want gap "in part"
static const char bytes[] = {
#include "fill.xxd"
    0};
static const char *names[] = {"",
#include KERNEL_LIST
};

static void build(cl_context context, const char *text) {
    clBuildProgram(clCreateProgramWithSource(context, 1, &text, NULL, NULL), 0, NULL, NULL, NULL, NULL);
}

void strings(cl_context context) {
    build(context, after);
    build(context, before);
    build(context, bytes);
    build(context, names[1]);
}

void locals(cl_context context) {
    char text[] = {
#include "fill.xxd"
        , 0};
    size_t length = sizeof after - 1;
    const char *parts[] = {text, after};
    clCreateProgramWithSource(context, 1, parts, NULL, NULL);
    clCreateBuffer(context, CL_MEM_READ_WRITE, length - 1, NULL, NULL);
}

void statements(cl_context context) {
    cl_command_queue queue;
#include "make_queue.inc"
    clFinish(queue);
}

void empty(cl_context context) {
    const char *text = "";
    clCreateProgramWithSource(context, 1, &text, NULL, NULL); // want kernel-source "empty"
}
