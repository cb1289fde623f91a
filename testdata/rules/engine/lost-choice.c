#include "../host.h"

int option(int);

// The size is a choice on a test that the long condition makes the analysis give up. The buffer can still be followed.
void made_in_either_size(cl_context c) {
    int wide = option(0), count = 0;
    size_t size = wide ? 128 : 64;
    if (wide && option(1) && option(2) && option(3) && option(4) && option(5) && option(6) && option(7) && option(8))
        count = 1;
    printf("%d\n", count);
    cl_mem m = clCreateBuffer(c, 0, size, NULL, NULL);
    clReleaseMemObject(m);
    clReleaseMemObject(m); // want use-after-release
}
