#include "../conditions.h"

void legal(void) {
    SET_UP;
    clRetainCommandQueue(queue);
    clReleaseCommandQueue(queue);
    clReleaseCommandQueue(queue);
}

// CL_INVALID_COMMAND_QUEUE: a handle that is no queue any more
void twice(void) {
    SET_UP;
    clReleaseCommandQueue(queue);
    clReleaseCommandQueue(queue); // want use-after-release
}
