#include <CL/cl.h>

extern cl_context context;

int main(void) {
    size_t n, m;
    clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(float), NULL, NULL); // want invalid-argument "not set yet"
    clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(double), NULL, NULL);
    clCreateBuffer(context, CL_MEM_READ_WRITE, m, NULL, NULL); // want invalid-argument "not set yet"
    return 0;
}
