// Two of three kernels do not suit the function that sets their arguments. Each gets a finding at its own call.
#include "../application.h"

static void run(cl_command_queue queue, cl_kernel kernel, cl_mem out, int value, size_t n) {
    SET(kernel, 0, out);
    SET(kernel, 1, value);
    LAUNCH(queue, kernel, n);
}

void all(cl_context context, cl_command_queue queue, cl_mem out, size_t n) {
    cl_program program = built(context);
    run(queue, clCreateKernel(program, "fill", NULL), out, 1, n);
    run(queue, clCreateKernel(program, "shift", NULL), out, 1, n); // want arg-size "'shift'"
    run(queue, clCreateKernel(program, "blend", NULL), out, 1, n); // want arg-type "'blend'" want arg-unset "'part'"
}
