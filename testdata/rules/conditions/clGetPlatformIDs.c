#include "../conditions.h"

void legal(void) {
    cl_platform_id platform;
    cl_uint count;
    clGetPlatformIDs(0, NULL, &count);
    clGetPlatformIDs(1, &platform, NULL);
}

// CL_INVALID_VALUE: a list with room for none
void no_room(void) {
    cl_platform_id platform;
    clGetPlatformIDs(0, &platform, NULL); // want list-count
}

// CL_INVALID_VALUE: neither a list nor a count to fill
void no_output(void) {
    clGetPlatformIDs(0, NULL, NULL); // want list-count
}
