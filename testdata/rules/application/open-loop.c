// A loop sets as many arguments as there are inputs, so the indices after it are not known.
#include "../application.h"

struct stage { cl_kernel blend; };

void open_stage(struct stage *s, cl_context context) { s->blend = clCreateKernel(built(context), "blend", NULL); }

void run_stage(struct stage *s, cl_command_queue queue, cl_mem *buffers, int count, float part, size_t n) {
    int index = 0;
    for (int i = 0; i < count; i++) SET(s->blend, index++, buffers[i]);
    SET(s->blend, index, part);
    LAUNCH(queue, s->blend, n);
}
