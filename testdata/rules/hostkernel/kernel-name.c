#include <CL/cl.h>

static const char *source =
    "int twice(int x) { return 2 * x; }\n"
    "__kernel void vector_add(__global int *out) { out[get_global_id(0)] = twice(1); }\n"
    "#ifdef EXTRA\n"
    "__kernel void extra() {}\n"
    "#endif\n";

static cl_program build(cl_context context, const char *options) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, options, NULL, NULL);
    return program;
}

void known(cl_context context) {
    cl_program program = build(context, "");
    clCreateKernel(program, "vector_add", NULL);
    clCreateKernel(program, "vectorAdd", NULL); // want kernel-name "did you mean 'vector_add'?"
    clCreateKernel(program, "twice", NULL);     // want kernel-name "note 4: this 'twice' is not compiled as a __kernel"
    clCreateKernel(program, "extra", NULL);     // want kernel-name "it has 'vector_add'"
    clCreateKernel(build(context, "-D EXTRA"), "extra", NULL);
}

void unknown_options(cl_context context, const char *options) {
    clCreateKernel(build(context, options), "extra", NULL);
}
