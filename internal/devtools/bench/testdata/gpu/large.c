/* Writes one element past a buffer of the given number of bytes. */
#include "host.h"

static const char *text =
    "kernel void fill(global int *out, ulong n) {\n"
    "    size_t i = get_global_id(0);\n"
    "    if (i <= n) out[i] = 1;\n"
    "}\n";

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    cl_ulong n = strtoull(argv[1], NULL, 10) / sizeof(cl_int);
    start();
    cl_kernel kernel = build(text, NULL, "fill");
    cl_mem out = buffer(CL_MEM_READ_WRITE, n * sizeof(cl_int), NULL);
    size_t local = 256, global = (n / local + 1) * local;
    need(clSetKernelArg(kernel, 0, sizeof out, &out));
    need(clSetKernelArg(kernel, 1, sizeof n, &n));
    need(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    need(clFinish(queue));
    need(clReleaseMemObject(out));
    need(clReleaseKernel(kernel));
    stop();
    return 0;
}
