#include "../../embedded.h"
#include "fill.inc"

void run(cl_context context, cl_command_queue queue) {
    launch(context, queue, (const char *)kernels_fill_cl, kernels_fill_cl_len, "fill");
}

cl_program without_length(cl_context context) {
    const char *text = (const char *)kernels_fill_cl;
    return clCreateProgramWithSource(context, 1, &text, NULL, NULL); // want kernel-source "no terminating zero"
}
