#include <CL/cl.h>
#include <vector>

void upload(cl_command_queue queue, cl_mem to, const std::vector<float> &xs, const std::vector<float> &masses) {
    clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, xs.size() * sizeof(double), xs.data(), 0, NULL, NULL); // want host-size "warning: the size counts 8 bytes"
    clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, xs.size() * sizeof(float), xs.data(), 0, NULL, NULL);
    clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, xs.size() / 4 * sizeof(cl_float4), xs.data(), 0, NULL, NULL);
    clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, xs.size() * sizeof(cl_float4) / 4, xs.data(), 0, NULL, NULL);
    clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, masses.size() * sizeof(cl_float4), xs.data(), 0, NULL, NULL);
}

void grown(cl_command_queue queue, cl_mem from, std::vector<float> &xs) {
    size_t bytes = xs.size() * sizeof(cl_float2);
    xs.resize(2 * xs.size());
    clEnqueueReadBuffer(queue, from, CL_TRUE, 0, bytes, xs.data(), 0, NULL, NULL);
}
