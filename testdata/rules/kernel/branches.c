#include <CL/cl.h>

static const char *text =
    "kernel void always(void) {\n"
    "    int z[SIZE];\n"
    "#ifdef LARGE\n"
    "    z[7] = 0;\n"
    "#endif\n"
    "}\n"
    "#ifdef WITH_EXTRA\n"
    "kernel void extra(void) { int z[4]; z[4] = 0; }\n" // want kernel-bounds "warning: work-item 0 writes 'z[4]'"
    "#endif\n"
    "#if SIZE > 8\n" // want gap "the value of 'SIZE'"
    "kernel void large(void) { int z[SIZE]; z[8] = 0; }\n"
    "#endif\n"
    "#ifdef NEWER\n"
    "kernel void newer(global int *p) { int *q = p; *q = SCALE; }\n" // want gap "'SCALE'"
    "#endif\n"
    "#ifdef SECOND\n"
    "kernel void second(void) { int z[2]; z[2] = 0; }\n" // want kernel-bounds "error: "
    "#endif\n";

void build(cl_context context) {
    clBuildProgram(clCreateProgramWithSource(context, 1, &text, NULL, NULL), 0, NULL, "-cl-std=CL1.2 -DSIZE=4", NULL, NULL);
    clBuildProgram(clCreateProgramWithSource(context, 1, &text, NULL, NULL), 0, NULL, "-DSIZE=4 -DSECOND", NULL, NULL);
}
