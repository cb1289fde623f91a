#include <CL/cl.h>
#include "missing/error.h"

static int measure(int plane, size_t *size) {
    if (plane > 2)
        return ERROR_CODE(EINVAL);
    size[0] = size[1] = 64;
    return 0;
}

void planes(cl_command_queue q, cl_kernel kernel, cl_mem *images, int plane) {
    size_t global[2], origin[3] = {0}, region[3] = {0, 0, 1};
    if (measure(plane, global) < 0 || measure(plane, region) < 0)
        return;
    clEnqueueNDRangeKernel(q, kernel, 2, NULL, global, NULL, 0, NULL, NULL);
    clEnqueueCopyImage(q, images[0], images[1], origin, origin, region, 0, NULL, NULL);
}

void up_to_a_sentinel(cl_kernel kernel, cl_mem *planes, cl_mem luma, cl_mem chroma) {
    cl_mem tables[3] = {luma, chroma, chroma};
    for (int p = 0; p < 8 && planes[p]; p++)
        clSetKernelArg(kernel, 0, sizeof(cl_mem), &tables[p]);
}

cl_context from_a_share_group(cl_context_properties *properties) {
    return clCreateContext(properties, 0, NULL, NULL, NULL, NULL);
}

void filled_by_a_loop(cl_command_queue q, cl_mem data, float *rows, int stored, int used) {
    float *table[8];
    for (int i = 0; i < stored; i++)
        table[i] = rows + i;
    for (int i = 0; i < used; i++)
        clEnqueueWriteBuffer(q, data, CL_TRUE, 0, sizeof(float), table[i], 0, NULL, NULL);
}
