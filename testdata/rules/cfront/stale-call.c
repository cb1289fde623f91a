// A caller that has an argument too many proves nothing about the callee.
#include <CL/cl.h>

static void drain(cl_command_queue *queue) { clFinish(*queue); }

int main(void) {
    cl_command_queue queue = makeQueue(), old;
    drain(&old, &queue);
}
