/* Three kernels in a steady loop. steady.cu has the same in CUDA. */
#include "host.h"
#include "workload.h"

static const char *text =
    "kernel void triad(global const float *a, global const float *b, global float *c, int n) {\n"
    "    int i = get_global_id(0);\n"
    "    if (i < n) c[i] = a[i] + 3 * b[i];\n"
    "}\n"
    "kernel void product(global const float *a, global const float *b, global float *c, int n) {\n"
    "    int column = get_global_id(0), row = get_global_id(1);\n"
    "    float sum = 0;\n"
    "    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];\n"
    "    c[row * n + column] = sum;\n"
    "}\n"
    "kernel void tiled(global const float *a, global const float *b, global float *c, int n) {\n"
    "    local float left[TILE][TILE], right[TILE][TILE];\n"
    "    int x = get_local_id(0), y = get_local_id(1);\n"
    "    int column = get_global_id(0), row = get_global_id(1);\n"
    "    float sum = 0;\n"
    "    for (int at = 0; at < n; at += TILE) {\n"
    "        left[y][x] = a[row * n + at + x];\n"
    "        right[y][x] = b[(at + y) * n + column];\n"
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"
    "        for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];\n"
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    }\n"
    "    c[row * n + column] = sum;\n"
    "}\n";

static cl_kernel kernel;

static void launch(void) {
    size_t global[] = {work.n, work.n}, row[] = {TRIAD_GROUP}, tile[] = {TILE, TILE};
    int flat = work.kind == TRIAD;
    need(clEnqueueNDRangeKernel(queue, kernel, flat ? 1 : 2, NULL, global, flat ? row : tile, 0, NULL, NULL));
}

static void finish(void) { need(clFinish(queue)); }

int main(int argc, char **argv) {
    prepare(argc, argv);
    start();
    char options[32];
    snprintf(options, sizeof options, "-DTILE=%d", TILE);
    kernel = build(text, options, kind_names[work.kind]);
    cl_mem buffers[] = {
        buffer(CL_MEM_READ_ONLY, work.bytes, work.a),
        buffer(CL_MEM_READ_ONLY, work.bytes, work.b),
        buffer(CL_MEM_WRITE_ONLY, work.bytes, NULL),
    };
    for (int i = 0; i < 3; i++) need(clSetKernelArg(kernel, i, sizeof buffers[i], &buffers[i]));
    need(clSetKernelArg(kernel, 3, sizeof work.n, &work.n));
    double ms = ms_a_launch();
    need(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, work.bytes, work.c, 0, NULL, NULL));
    for (int i = 0; i < 3; i++) need(clReleaseMemObject(buffers[i]));
    need(clReleaseKernel(kernel));
    stop();
    return report(ms);
}
