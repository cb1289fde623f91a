#include <CL/cl.h>

struct Memory {
    cl_mem handle;
    Memory &operator=(const cl_mem &rhs) {
        handle = rhs;
        return *this;
    }
};

void fetch(cl_context context, cl_command_queue queue, void *data) {
    Memory pixels;
    pixels = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 64, data, NULL);
    clEnqueueReadBuffer(queue, pixels.handle, CL_TRUE, 0, 128, data, 0, NULL, NULL); // want buffer-range "'pixels.handle'"
}
