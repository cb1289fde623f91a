/* A matrix product, of 512 x 512 unless an argument gives another size. */
#include "session.h"

static const char *text =
    "__kernel void product(__global float *a, __global float *b, __global float *c, int n) {\n"
    "    int x = get_global_id(0), y = get_global_id(1);\n"
    "    float sum = 0;\n"
    "    for (int k = 0; k < n; k++)\n"
    "        sum += a[y * n + k] * b[k * n + x];\n"
    "    c[y * n + x] = sum;\n"
    "}\n";

int main(int argc, char **argv) {
    cl_int n = argc > 1 ? atoi(argv[1]) : 512;
    size_t bytes = sizeof(float) * n * n, global[] = {n, n}, local[] = {16, 16};
    float *cells = malloc(bytes);
    for (int i = 0; i < n * n; i++)
        cells[i] = 1;
    start();
    cl_kernel kernel = build(text, "product");
    cl_mem matrices[] = {buffer(bytes, cells), buffer(bytes, cells), buffer(bytes, NULL)};
    for (int i = 0; i < 3; i++)
        need(clSetKernelArg(kernel, i, sizeof(cl_mem), &matrices[i]));
    need(clSetKernelArg(kernel, 3, sizeof n, &n));
    need(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL));
    need(clEnqueueReadBuffer(queue, matrices[2], CL_TRUE, 0, bytes, cells, 0, NULL, NULL));
    for (int i = 0; i < 3; i++)
        need(clReleaseMemObject(matrices[i]));
    return cells[n * n - 1] != n;
}
