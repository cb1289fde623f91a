// Vectors that a costly loop fills.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <vector>

static size_t mix(size_t seed) {
    for (int i = 0; i < 30; i++)
        seed = (seed * 7 + i) % 5;
    return seed + 1;
}

void elements(cl_command_queue queue, cl_kernel kernel) {
    std::vector<size_t> padded(3), forgotten(3);
    for (size_t d = 0; d < 3; ++d)
        padded[d] = mix(d);
    clEnqueueNDRangeKernel(queue, kernel, 3, NULL, padded.data(), NULL, 0, NULL, NULL);
    clEnqueueNDRangeKernel(queue, kernel, 3, NULL, forgotten.data(), NULL, 0, NULL, NULL); // want work-size "error: the global size is 0"
}

cl_mem rows(cl_context context) {
    static std::vector<std::vector<int>> rows;
    std::vector<std::vector<int>> made(10);
    for (int i = 0; i < 10; i++)
        made[i].resize(64 + mix(i));
    rows.swap(made);
    return clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 64 * sizeof(int), rows[7].data(), NULL);
}
