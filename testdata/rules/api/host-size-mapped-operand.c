#include "../host.h"

void one_finding(cl_context c, cl_command_queue q, cl_mem sizes, cl_mem out) {
    cl_kernel k = kernel_named(c, "fill");
    size_t *global = clEnqueueMapBuffer(q, sizes, CL_TRUE, CL_MAP_READ, 0, sizeof(size_t), NO_EVENTS, NULL);
    SET(k, 0, out);
    clEnqueueNDRangeKernel(q, k, 2, NULL, global, NULL, NO_EVENTS); // want work-size "has 1 entry"
    UNMAP(q, sizes, global);
}
