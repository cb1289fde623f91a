#include <CL/cl.h>
#include <stdlib.h>

void correlated(cl_context context, int wanted) {
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    if (wanted) clReleaseMemObject(a);
    if (!wanted) clReleaseMemObject(a);
}

void correlated_through_a_flag(cl_context context, int n) {
    int big = 0;
    if (n > 100) big = 1;
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    if (n > 100) clReleaseMemObject(a);
    if (!big) clReleaseMemObject(a);
}

void correlated_through_two_conditions(cl_context context, int x, int y) {
    int both = x > 0 && y > 0;
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    if (!both) clReleaseMemObject(a);
    if (x > 0)
        if (y > 0) clReleaseMemObject(a);
}

void one_path_is_wrong(cl_context context, int early) {
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    if (early) clReleaseMemObject(a);
    clReleaseMemObject(a); // want use-after-release
}

void chosen_flags(cl_context context, int share, void *data) {
    cl_mem_flags flags = share ? CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR : CL_MEM_COPY_HOST_PTR;
    clReleaseMemObject(clCreateBuffer(context, flags, 16, data, NULL)); // want mem-flags
}

void chosen_pointer(cl_command_queue queue, cl_mem buffer, int big) {
    float small[4], large[16];
    float *into = big ? large : small;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, big ? sizeof large : sizeof small, into, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof large, into, 0, NULL, NULL); // want host-size
}

void never_reached(cl_context context) {
    const int debug = 0;
    if (debug)
        clReleaseMemObject(clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 16, NULL, NULL)); // want mem-flags
}

void one_of_three(cl_program program, cl_command_queue queue, const char *text) {
    int lanes = atoi(text), bits;
    cl_kernel kernel;
    if (lanes == 1) bits = 8; else if (lanes == 4) bits = 32; else if (lanes == 8) bits = 64; else return;
    clFinish(queue);
    if (lanes == 1) kernel = clCreateKernel(program, "a", NULL);
    else if (lanes == 4) kernel = clCreateKernel(program, "b", NULL);
    else if (lanes == 8) kernel = clCreateKernel(program, "c", NULL);
    clReleaseKernel(kernel);
}

void one_of_many(cl_context context, int mode) {
    cl_mem a;
    switch (mode) {
    case 1: case 2: case 3: case 5: case 8: case 13: case 21: break;
    default: return;
    }
    if (mode < 4 && mode > 0) a = clCreateBuffer(context, 0, 16, NULL, NULL);
    else if (mode == 5 || mode == 8 || mode == 13 || mode == 21) a = clCreateBuffer(context, 0, 32, NULL, NULL);
    clReleaseMemObject(a);
}

int is_shared(void);

void asked_twice(cl_context context, float blend) {
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL), b = clCreateBuffer(context, 0, 16, NULL, NULL);
    if (blend > 0.001) clReleaseMemObject(a);
    if (blend <= 0.001) clReleaseMemObject(a);
    if (is_shared()) clReleaseMemObject(b);
    if (!is_shared()) clReleaseMemObject(b);
}
