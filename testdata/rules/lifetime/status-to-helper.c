// A helper whose source is not seen is asked about a status that the call before it did not set.
#include "../host.h"

int failed(cl_int status, const char *what);

cl_mem never_set(cl_context context) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, BYTES, NULL, NULL);
    if (failed(status, "buffer")) exit(1); // want wrong-error-check "never set"
    return buffer;
}

cl_mem set(cl_context context) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, BYTES, NULL, &status);
    if (failed(status, "buffer")) exit(1);
    return buffer;
}
