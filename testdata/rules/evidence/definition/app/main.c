#include <CL/cl.h>

void finish(cl_mem);
size_t capacity(void);
void fill(cl_command_queue, cl_mem, size_t);
cl_context context(void);

int main(void) {
    static char data[256];
    cl_context c = context();
    cl_command_queue q = clCreateCommandQueue(c, 0, 0, NULL); // want uninit-handle "error: "
    cl_mem released = clCreateBuffer(c, 0, 64, NULL, NULL);
    finish(released);
    clReleaseMemObject(released); // want use-after-release "assumes definition 13"

    cl_mem sized = clCreateBuffer(c, 0, capacity(), NULL, NULL);
    clEnqueueWriteBuffer(q, sized, CL_TRUE, 0, 64, data, 0, NULL, NULL); // want buffer-range "assumes definition 16"

    cl_mem own = clCreateBuffer(c, 0, 16, NULL, NULL);
    clEnqueueWriteBuffer(q, own, CL_TRUE, 0, 64, data, 0, NULL, NULL); // want buffer-range "error: "
    fill(q, clCreateBuffer(c, 0, 16, NULL, NULL), 64);
    return 0;
}
