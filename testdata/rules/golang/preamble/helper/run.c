#include <CL/cl.h>

cl_context context;

int run(int bytes) {
    cl_int status;
    clReleaseMemObject(clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &status)); // want buffer-range
    return status;
}
