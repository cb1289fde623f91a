#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

void whole_chunks(cl_context ctx, cl_command_queue q, const float *chunk) {
    int n;
    scanf("%d", &n);
    cl_mem m = clCreateBuffer(ctx, 0, n * sizeof(float), NULL, NULL);
    for (int at = 0; at < n; at += 256)
        clEnqueueWriteBuffer(q, m, CL_TRUE, at * sizeof(float), 256 * sizeof(float), chunk, 0, NULL, NULL); // want buffer-range "warning: with n = "
}

void short_last_chunk(cl_context ctx, cl_command_queue q, const float *chunk) {
    int n;
    scanf("%d", &n);
    cl_mem m = clCreateBuffer(ctx, 0, n * sizeof(float), NULL, NULL);
    for (int at = 0; at < n; at += 256) {
        int count = 256;
        if (at + count > n) count = n - at;
        clEnqueueWriteBuffer(q, m, CL_TRUE, at * sizeof(float), count * sizeof(float), chunk, 0, NULL, NULL);
    }
}

void only_multiples(cl_context ctx, cl_command_queue q, const float *chunk) {
    int n;
    scanf("%d", &n);
    if (n % 256) return;
    cl_mem m = clCreateBuffer(ctx, 0, n * sizeof(float), NULL, NULL);
    for (int at = 0; at < n; at += 256)
        clEnqueueWriteBuffer(q, m, CL_TRUE, at * sizeof(float), 256 * sizeof(float), chunk, 0, NULL, NULL);
}

void rest_left_out(cl_context ctx, cl_command_queue q, const float *chunk) {
    int n;
    scanf("%d", &n);
    cl_mem m = clCreateBuffer(ctx, 0, n * sizeof(float), NULL, NULL);
    for (int i = 0; i < n / 256; i++)
        clEnqueueWriteBuffer(q, m, CL_TRUE, i * 256 * sizeof(float), 256 * sizeof(float), chunk, 0, NULL, NULL);
}

void one_row_too_many(cl_context ctx, cl_command_queue q, const float *row) {
    int w, h;
    scanf("%d %d", &w, &h);
    cl_mem m = clCreateBuffer(ctx, 0, w * h * sizeof(float), NULL, NULL);
    for (int y = 0; y <= h; y++)
        clEnqueueWriteBuffer(q, m, CL_TRUE, y * w * sizeof(float), w * sizeof(float), row, 0, NULL, NULL); // want buffer-range "last round"
}
