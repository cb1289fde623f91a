#include "../conditions.h"

void legal(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    clRetainKernel(kernel);
    clReleaseKernel(kernel);
    clReleaseKernel(kernel);
}

// CL_INVALID_KERNEL: a handle that is no kernel any more
void twice(void) {
    SET_UP;
    cl_kernel kernel = kernel_of(context, EMPTY);
    clReleaseKernel(kernel);
    clReleaseKernel(kernel); // want use-after-release
}
