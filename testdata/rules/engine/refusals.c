#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static int *load(const char *path) {
    char magic[2];
    FILE *file = fopen(path, "rb");
    if (fread(magic, 1, 2, file) != 2)
        return NULL;
    return calloc(16, sizeof(int));
}

// That a loader may fail, and the caller not look, is no OpenCL fault.
cl_mem upload(cl_context context, const char *path) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16 * sizeof(int), load(path), NULL);
}

cl_mem upload_too_much(cl_context context, const char *path) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 32 * sizeof(int), load(path), NULL); // want host-size
}
