#include "../conditions.h"

void legal(void) {
    SET_UP;
    clRetainContext(context);
    clReleaseContext(context);
    clReleaseContext(context);
}

// CL_INVALID_CONTEXT: a handle that is no context any more
void twice(void) {
    SET_UP;
    clReleaseContext(context);
    clReleaseContext(context); // want use-after-release
}
