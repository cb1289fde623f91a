// Nor do calls without a declaration that pass other arguments than it takes.
#include <CL/cl.h>

void retire(void) {
    cl_command_queue old, queue = makeQueue();
    close_queue(&old, &queue);
}
