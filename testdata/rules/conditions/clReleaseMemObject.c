#include "../conditions.h"

void legal(void) {
    SET_UP;
    cl_mem buffer = BUFFER(context);
    clRetainMemObject(buffer);
    clReleaseMemObject(buffer);
    clReleaseMemObject(buffer);
}

// CL_INVALID_MEM_OBJECT: a handle that is no memory object any more
void twice(void) {
    SET_UP;
    cl_mem buffer = BUFFER(context);
    clReleaseMemObject(buffer);
    clReleaseMemObject(buffer); // want use-after-release
}
