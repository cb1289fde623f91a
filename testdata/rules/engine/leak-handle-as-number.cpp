#include <CL/cl.h>
int f(cl_context c, const char *s) {
    cl_int err;
    cl_program p = clCreateProgramWithSource(c, 1, &s, NULL, &err);
    if (err != CL_SUCCESS) return 1;
    if (p <= 0) return 2;
    clReleaseProgram(p);
    return 0;
}
