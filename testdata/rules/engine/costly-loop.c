#include <CL/cl.h>

static size_t mix(size_t seed) {
    for (int i = 0; i < 30; i++)
        seed = (seed * 7 + i) % 5;
    return seed + 1;
}

// So costly a loop is not unrolled, but its later rounds fill the array too.
void launch(cl_command_queue queue, cl_kernel kernel) {
    size_t sizes[3] = {0, 0, 0};
    for (int i = 0; i < 3; i++)
        sizes[i] = mix(i);
    clEnqueueNDRangeKernel(queue, kernel, 3, NULL, sizes, sizes, 0, NULL, NULL);
}
