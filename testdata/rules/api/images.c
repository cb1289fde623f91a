#include <CL/cl.h>

static const cl_image_format bytes = {CL_RGBA, CL_UNORM_INT8}, floats = {CL_RGBA, CL_FLOAT};
static const size_t corner[3] = {0, 0, 0};

static cl_mem square(cl_context ctx, const cl_image_format *format, void *pixels) {
    return clCreateImage2D(ctx, CL_MEM_COPY_HOST_PTR, format, 16, 16, 0, pixels, NULL);
}

void descriptions(cl_context ctx) {
    cl_image_desc untyped = {.image_width = 16, .image_height = 16};
    clCreateImage(ctx, 0, &bytes, &untyped, NULL, NULL);         // want invalid-argument "image_type"
    clCreateImage3D(ctx, 0, &bytes, 16, 16, 1, 0, 0, NULL, NULL); // want invalid-argument "depth above 1"
}

void over_a_buffer(cl_context ctx) {
    cl_mem buffer = clCreateBuffer(ctx, 0, 1024, NULL, NULL);
    cl_image_desc line = {.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = 256, .buffer = buffer};
    clCreateImage(ctx, 0, &bytes, &line, NULL, NULL);
    clCreateImage(ctx, 0, &floats, &line, NULL, NULL); // want buffer-range "takes 4096 bytes, but 'buffer' holds 1024"
}

void copies(cl_context ctx, cl_command_queue q, void *pixels) {
    cl_mem a = square(ctx, &bytes, pixels), b = square(ctx, &floats, pixels);
    size_t half[3] = {8, 16, 1}, right[3] = {8, 0, 0}, middle[3] = {4, 0, 0};
    clEnqueueCopyImage(q, a, a, corner, right, half, 0, NULL, NULL);
    clEnqueueCopyImage(q, a, a, corner, middle, half, 0, NULL, NULL); // want buffer-range "overlap"
    clEnqueueCopyImage(q, a, b, corner, corner, half, 0, NULL, NULL); // want invalid-argument "one format"
}

void pitches(cl_context ctx, cl_command_queue q, cl_mem buffer, void *pixels) {
    cl_mem flat = square(ctx, &bytes, pixels), deep = clCreateImage3D(ctx, 0, &bytes, 16, 16, 2, 0, 0, NULL, NULL);
    size_t all[3] = {16, 16, 1}, row;
    clEnqueueReadImage(q, flat, CL_TRUE, corner, all, 64, 0, pixels, 0, NULL, NULL);
    clEnqueueReadImage(q, flat, CL_TRUE, corner, all, 64, 1024, pixels, 0, NULL, NULL); // want invalid-argument "warning: the slice pitch"
    clEnqueueReadBufferRect(q, buffer, CL_TRUE, corner, corner, all, 16, 256, 0, 0, pixels, 0, NULL, NULL);
    clEnqueueReadBufferRect(q, buffer, CL_TRUE, corner, corner, all, 16, 16, 0, 0, pixels, 0, NULL, NULL); // want invalid-argument "a slice has 256 bytes"
    void *p = clEnqueueMapImage(q, deep, CL_TRUE, CL_MAP_WRITE, corner, all, &row, NULL, 0, NULL, NULL, NULL); // want invalid-argument "has slices"
    clEnqueueUnmapMemObject(q, deep, p, 0, NULL, NULL);
}

void region_of_two(cl_command_queue q, cl_mem image, void *pixels) {
    size_t region[3];
    region[0] = region[1] = 16;
    clEnqueueReadImage(q, image, CL_TRUE, corner, region, 0, 0, pixels, 0, NULL, NULL); // want invalid-argument "entry 2 of the region"
}

void samplers(cl_context ctx) {
    clCreateSampler(ctx, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, NULL);
    clCreateSampler(ctx, CL_FALSE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, NULL); // want invalid-argument "warning: "
}

void height_first(cl_context ctx, cl_command_queue q, size_t w, size_t h, void *pixels) {
    cl_mem image = clCreateImage2D(ctx, 0, &bytes, w, h, 0, NULL, NULL);
    size_t right[3] = {w, h, 1}, swapped[3] = {h, w, 1};
    clEnqueueWriteImage(q, image, CL_TRUE, corner, right, 0, 0, pixels, 0, NULL, NULL);
    clEnqueueWriteImage(q, image, CL_TRUE, corner, swapped, 0, 0, pixels, 0, NULL, NULL); // want buffer-range "unless it is square"
}

static cl_mem of_pixel_size(cl_context ctx, int size, void *pixels) {
    if (size == 16) return square(ctx, &floats, pixels);
    return square(ctx, &bytes, pixels);
}

void formats_that_the_caller_matches(cl_context ctx, cl_command_queue q, int in, int out, void *pixels) {
    size_t all[3] = {16, 16, 1};
    cl_mem from = of_pixel_size(ctx, in, pixels), to = of_pixel_size(ctx, out, pixels);
    clEnqueueCopyImage(q, from, to, corner, corner, all, 0, NULL, NULL);
}
