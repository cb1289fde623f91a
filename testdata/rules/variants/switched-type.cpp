#include <CL/cl.h>
#include <vector>

// #define SHORT_SAMPLES
#ifdef SHORT_SAMPLES
typedef short sample;
#else
typedef int sample;
#endif

void upload(cl_command_queue queue, cl_mem to, const std::vector<sample> &samples, const std::vector<int> &marks) {
    size_t bytes = samples.size() * sizeof(int);
    clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, bytes, samples.data(), 0, NULL, NULL); // want host-size "a build sets 'SHORT_SAMPLES'"
    clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, samples.size() * sizeof(sample), samples.data(), 0, NULL, NULL);
    clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, marks.size() * sizeof(int), marks.data(), 0, NULL, NULL);
}

// Each build measures its own type.
void download(cl_command_queue queue, cl_mem from, std::vector<sample> &samples) {
#ifdef SHORT_SAMPLES
    size_t each = sizeof(short);
#else
    size_t each = sizeof(int);
#endif
    clEnqueueReadBuffer(queue, from, CL_TRUE, 0, samples.size() * each, samples.data(), 0, NULL, NULL);
}
