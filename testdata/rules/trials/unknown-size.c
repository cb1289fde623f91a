// Only a size that the host rounds up has work-items past the end of the data.
#include "../host.h"

size_t count_of_items(void);

void same_unknown_size(cl_context context, cl_command_queue queue) {
    size_t n = count_of_items(), three = 3;
    cl_kernel kernel = kernel_named(context, "fill");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, n * sizeof(int), NULL, NULL);
    SET(kernel, 0, out);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, &three, NO_EVENTS);
}
