// A setter that is wrong for every kernel is one fault, and its own.
#include "../application.h"

static void set_value(cl_kernel kernel, int index, const void *value) {
    clSetKernelArg(kernel, index, 2, value); // want arg-size
}

void use(cl_context context, cl_mem out, int value, float part) {
    cl_program program = built(context);
    set_value(clCreateKernel(program, "fill", NULL), 1, &value);
    set_value(clCreateKernel(program, "shift", NULL), 0, &out);
    set_value(clCreateKernel(program, "blend", NULL), 2, &part);
}
