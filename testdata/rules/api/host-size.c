#include <CL/cl.h>
#include <stdlib.h>

void arrays(cl_command_queue q, cl_mem data) {
    float big[32], small[8], tail[16];
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, 16 * sizeof(float), big, 0, NULL, NULL);
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, 16 * sizeof(float), big + 16, 0, NULL, NULL);
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, 16 * sizeof(float), small, 0, NULL, NULL); // want host-size "error: reads 64 bytes, but 'small' holds 32 bytes; note 5"
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, sizeof tail, &tail[1], 0, NULL, NULL); // want host-size "start at byte 4 of 'tail'"
}

void heap(cl_context ctx, size_t n) {
    float *right = calloc(n, sizeof(float)), *wrong = malloc(n);
    clCreateBuffer(ctx, CL_MEM_COPY_HOST_PTR, n * sizeof(float), right, NULL);
    clCreateBuffer(ctx, CL_MEM_COPY_HOST_PTR, n * sizeof(float), wrong, NULL); // want host-size "multiply it by sizeof(float)"
}

void unknown_memory(cl_command_queue q, cl_mem data, float *out, size_t n) {
    float fixed[256];
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, 1 << 20, out, 0, NULL, NULL);
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, n * sizeof(float), fixed, 0, NULL, NULL);
}

void values(cl_command_queue q, cl_kernel kernel, cl_mem data) {
    int n = 3;
    char zero = 0;
    clSetKernelArg(kernel, 0, sizeof n, &n);
    clSetKernelArg(kernel, 1, sizeof(size_t), &n); // want host-size "'n' holds 4 bytes"
    clEnqueueFillBuffer(q, data, &zero, sizeof(int), 0, 64, 0, NULL, NULL); // want host-size "the pattern is 4 bytes"
}

void pixels(cl_context ctx) {
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    float rgba[8 * 8 * 4] = {0}, grey[8 * 8] = {0};
    clCreateImage2D(ctx, CL_MEM_COPY_HOST_PTR, &format, 8, 8, 0, rgba, NULL);
    clCreateImage2D(ctx, CL_MEM_COPY_HOST_PTR, &format, 8, 8, 0, grey, NULL); // want host-size "the image takes 1024 bytes"
}

void mapping(cl_command_queue q, cl_mem data, int n) {
    int *view = clEnqueueMapBuffer(q, data, CL_TRUE, CL_MAP_WRITE, 0, n * sizeof(int), 0, NULL, NULL, NULL);
    for (int i = 0; i < n; i++)
        view[i] = i;
    for (int i = 0; i <= n; i++)
        view[i] = 0; // want host-size "'view' is written up to byte"
    clEnqueueUnmapMemObject(q, data, view, 0, NULL, NULL);
}

void window(cl_command_queue q, cl_mem data) {
    int *view = clEnqueueMapBuffer(q, data, CL_TRUE, CL_MAP_WRITE, 64, 64, 0, NULL, NULL, NULL);
    view[15] = 1;
    view[16] = 1; // want host-size "it maps 64 bytes"
    clEnqueueUnmapMemObject(q, data, view, 0, NULL, NULL);
}

void colours(cl_context ctx, cl_command_queue q) {
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    cl_mem image = clCreateImage2D(ctx, 0, &format, 8, 8, 0, NULL, NULL);
    size_t origin[3] = {0}, region[3] = {8, 8, 1};
    float floats[4] = {0};
    unsigned char bytes[4] = {0};
    clEnqueueFillImage(q, image, floats, origin, region, 0, NULL, NULL);
    clEnqueueFillImage(q, image, bytes, origin, region, 0, NULL, NULL); // want host-size "the colour"
}
