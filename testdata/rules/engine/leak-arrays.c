#include <CL/cl.h>
#include <stdlib.h>

void many(cl_context context) {
    cl_mem all[100];
    for (int i = 0; i < 100; i++) all[i] = clCreateBuffer(context, 0, 16, NULL, NULL);
    for (int i = 0; i < 100; i++) clReleaseMemObject(all[i]);
}

void any_number(cl_context context, int n) {
    cl_mem *all = malloc(n * sizeof *all);
    for (int i = 0; i < n; i++) all[i] = clCreateBuffer(context, 0, 16, NULL, NULL);
    for (int i = n; i-- > 0;) clReleaseMemObject(all[i]);
    free(all);
}

void one_is_left_out(cl_context context) {
    cl_mem all[3];
    for (int i = 0; i < 3; i++) all[i] = clCreateBuffer(context, 0, 16, NULL, NULL); // want leak
    for (int i = 0; i < 2; i++) clReleaseMemObject(all[i]);
}

void keep(cl_mem *);

void handed_on(cl_context context) {
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    keep(&a);
}
