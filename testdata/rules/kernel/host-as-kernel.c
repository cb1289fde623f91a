#include <CL/cl.h>

static const char *source =
    "void build(void *program) {\n"
    "    cl_device_id device = pick_device();\n"
    "    clBuildProgram(program, 1, &device, 0, 0, 0);\n" // want kernel-compile "host code is built"
    "}\n";

void prepare(cl_context context) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
}
