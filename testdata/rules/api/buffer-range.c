#include <CL/cl.h>
#include <stdlib.h>

void linear(cl_context ctx, cl_command_queue q, void *host) {
    cl_mem data = clCreateBuffer(ctx, CL_MEM_READ_WRITE, 256, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, 256, host, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 192, 64, host, 0, NULL, NULL);
    clEnqueueReadBuffer(q, data, CL_TRUE, 16, 16, host, 0, NULL, NULL);
    clEnqueueReadBuffer(q, data, CL_TRUE, 200, 64, host, 0, NULL, NULL); // want buffer-range "error: reads 64 bytes at offset 200, but 'data' holds 256 bytes; note 5"
}

void symbolic(cl_context ctx, cl_command_queue q, const float *host, size_t n, size_t from) {
    cl_mem data = clCreateBuffer(ctx, CL_MEM_READ_WRITE, n, NULL, NULL);
    cl_mem wide = clCreateBuffer(ctx, CL_MEM_READ_WRITE, n * sizeof(float), NULL, NULL);
    clEnqueueWriteBuffer(q, wide, CL_TRUE, from, n * sizeof(float), host, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, n * sizeof(float), host, 0, NULL, NULL); // want buffer-range "multiply it by sizeof *host"
}

void rounded(cl_context ctx, cl_command_queue q, const char *text, void *host) {
    size_t n = atoi(text), padded = (n + 63) / 64 * 64;
    cl_mem exact = clCreateBuffer(ctx, CL_MEM_READ_WRITE, n * 4, NULL, NULL);
    cl_mem roomy = clCreateBuffer(ctx, CL_MEM_READ_WRITE, padded * 4, NULL, NULL);
    cl_mem fixed = clCreateBuffer(ctx, CL_MEM_READ_WRITE, 4096, NULL, NULL);
    clEnqueueWriteBuffer(q, roomy, CL_TRUE, 0, n * 4, host, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, fixed, CL_TRUE, 0, n * 4, host, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, exact, CL_TRUE, 0, padded * 4, host, 0, NULL, NULL); // want buffer-range "warning: with n = "
}

void slices(cl_context ctx, cl_command_queue q, void *host) {
    cl_mem data = clCreateBuffer(ctx, CL_MEM_READ_WRITE, 1000 * 64, NULL, NULL);
    for (int i = 0; i < 1000; i++)
        clEnqueueWriteBuffer(q, data, CL_TRUE, i * 64, 64, host, 0, NULL, NULL);
    for (int i = 0; i <= 1000; i++)
        clEnqueueReadBuffer(q, data, CL_TRUE, i * 64, 64, host, 0, NULL, NULL); // want buffer-range "at offset 64000"
}

void *empty(cl_context ctx, cl_command_queue q, void *host) {
    int zero = 0;
    cl_mem data = clCreateBuffer(ctx, CL_MEM_READ_WRITE, 256, NULL, NULL);
    clCreateBuffer(ctx, CL_MEM_READ_WRITE, 0, NULL, NULL); // want buffer-range "creates a buffer of 0 bytes"
    clEnqueueFillBuffer(q, data, &zero, sizeof zero, 0, 0, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, 0, host, 0, NULL, NULL);
    return clEnqueueMapBuffer(q, data, CL_TRUE, CL_MAP_READ, 256, 0, 0, NULL, NULL, NULL); // want buffer-range "offset and size look swapped"
}

void copies(cl_context ctx, cl_command_queue q, void *host) {
    cl_mem data = clCreateBuffer(ctx, CL_MEM_COPY_HOST_PTR, 256, host, NULL);
    clEnqueueCopyBuffer(q, data, data, 0, 128, 128, 0, NULL, NULL);
    clEnqueueCopyBuffer(q, data, data, 0, 64, 128, 0, NULL, NULL); // want buffer-range "overlap"
}

void sub_buffers(cl_context ctx) {
    cl_mem whole = clCreateBuffer(ctx, CL_MEM_READ_WRITE, 8192, NULL, NULL);
    cl_buffer_region half = {4096, 4096}, beyond = {4096, 8192};
    clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &half, NULL);
    clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &beyond, NULL); // want buffer-range "'whole' holds 8192 bytes"
}

void images(cl_context ctx, cl_command_queue q, void *host) {
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    cl_mem image = clCreateImage2D(ctx, CL_MEM_READ_WRITE, &format, 64, 32, 0, NULL, NULL);
    size_t origin[3] = {0}, all[3] = {64, 32, 1}, flat[3] = {64, 32}, turned[3] = {32, 64, 1};
    clEnqueueWriteImage(q, image, CL_TRUE, origin, all, 0, 0, host, 0, NULL, NULL);
    clEnqueueWriteImage(q, image, CL_TRUE, origin, flat, 0, 0, host, 0, NULL, NULL); // want buffer-range "64 x 32 x 0"
    clEnqueueWriteImage(q, image, CL_TRUE, origin, turned, 0, 0, host, 0, NULL, NULL); // want buffer-range "'image' is 64 x 32 x 1"
}

void rectangles(cl_context ctx, cl_command_queue q, void *host) {
    cl_mem grid = clCreateBuffer(ctx, CL_MEM_READ_WRITE, 64 * 16, NULL, NULL);
    size_t zero[3] = {0}, corner[3] = {48, 12, 0}, low[3] = {48, 13, 0}, tile[3] = {16, 4, 1};
    clEnqueueWriteBufferRect(q, grid, CL_TRUE, corner, zero, tile, 64, 0, 0, 0, host, 0, NULL, NULL);
    clEnqueueWriteBufferRect(q, grid, CL_TRUE, low, zero, tile, 64, 0, 0, 0, host, 0, NULL, NULL); // want buffer-range "ends at byte 1088"
}
