// A name that ends in that of an OpenCL call is taken for it, unless it has a body.
#include <CL/cl.h>

cl_int own_clReleaseMemObject(cl_mem);

void guessed(cl_context context) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    lib_clReleaseMemObject(buffer);
    clReleaseMemObject(buffer); // want use-after-release "assumes api-name 8"
}

void seen(cl_context context) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    own_clReleaseMemObject(buffer);
    clReleaseMemObject(buffer); // want use-after-release "error: "
}
