// These names only resemble that of the kernel file. Taken for its text and length, they would be too small.
#include <CL/cl.h>
#include "blur.h"
extern unsigned char *blur_src;
extern size_t blur_src_size;

void run(cl_context context, cl_command_queue queue, void *to) {
    cl_mem image = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4096, blur_src, NULL);
    cl_mem small = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16, to, NULL);
    clEnqueueReadBuffer(queue, small, CL_TRUE, 0, blur_src_size, to, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, small, CL_TRUE, 0, BLUR_SIZE, to, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, image, CL_TRUE, 0, 4097, to, 0, NULL, NULL); // want buffer-range
}
