#include "../conditions.h"

void legal(void) {
    SET_UP;
    int data[N] = {0};
    clCreateBuffer(context, 0, BYTES, NULL, NULL);
    clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
}

// CL_INVALID_CONTEXT: a handle that is no context
void no_context(void) {
    SET_UP;
    clReleaseContext(context);
    clCreateBuffer(context, 0, BYTES, NULL, NULL); // want use-after-release
}

// CL_INVALID_VALUE: flags that are not valid
void bad_flags(void) {
    SET_UP;
    clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, BYTES, NULL, NULL); // want mem-flags
}

// CL_INVALID_BUFFER_SIZE: a size of 0
void empty(void) {
    SET_UP;
    clCreateBuffer(context, 0, 0, NULL, NULL); // want buffer-range
}

// CL_INVALID_BUFFER_SIZE: more bytes than the SVM allocation under it has
void past_svm(void) {
    SET_UP;
    void *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, BYTES, 0);
    clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 2 * BYTES, shared, NULL); // want host-size
}

// CL_INVALID_HOST_PTR: a flag for host data, and no data
void no_data(void) {
    SET_UP;
    clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, NULL, NULL); // want mem-flags
}

// CL_INVALID_HOST_PTR: host data, and no flag for it
void no_flag(void) {
    SET_UP;
    int data[N] = {0};
    clCreateBuffer(context, CL_MEM_READ_ONLY, BYTES, data, NULL); // want mem-flags
}
