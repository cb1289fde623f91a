#include <CL/cl.h>

#define AT(...) (size_t[]){__VA_ARGS__}
#define NO_EVENTS 0, NULL, NULL
#define FILL(image, origin, region) clEnqueueFillImage(queue, image, colour, origin, region, NO_EVENTS)

static const cl_image_format format = {CL_R, CL_FLOAT};
static const float colour[4];

static cl_mem image(cl_context context, cl_mem_object_type type, cl_uint levels) {
    cl_image_desc description = {type, 16, 16, 16, 6};
    description.num_mip_levels = levels;
    return clCreateImage(context, 0, &format, &description, NULL, NULL);
}

void every_type(cl_context context, cl_command_queue queue, cl_uint levels) {
    cl_mem line = image(context, CL_MEM_OBJECT_IMAGE1D, 3), lines = image(context, CL_MEM_OBJECT_IMAGE1D_ARRAY, 3);
    cl_mem plane = image(context, CL_MEM_OBJECT_IMAGE2D, 3), planes = image(context, CL_MEM_OBJECT_IMAGE2D_ARRAY, 3);
    cl_mem cube = image(context, CL_MEM_OBJECT_IMAGE3D, 3);
    FILL(line, AT(0, 2, 0), AT(4, 1, 1));
    FILL(line, AT(0, 2, 0), AT(5, 1, 1)); // want buffer-range "mip level 2 of 'line' is 4 x 1 x 1"
    FILL(lines, AT(0, 0, 2), AT(4, 6, 1));
    FILL(lines, AT(0, 1, 2), AT(4, 6, 1)); // want buffer-range "is 4 x 6 x 1"
    FILL(plane, AT(0, 0, 1), AT(8, 8, 1));
    FILL(plane, AT(0, 0, 1), AT(16, 16, 1)); // want buffer-range "is 8 x 8 x 1"
    FILL(plane, AT(0, 0, 3), AT(1, 1, 1));   // want buffer-range "mip level 3, but 'plane' has 3 levels"
    FILL(planes, AT(0, 0, 0, 1), AT(8, 8, 6));
    FILL(planes, AT(0, 0, 0, 2), AT(8, 8, 6)); // want buffer-range "is 4 x 4 x 6"
    FILL(cube, AT(0, 0, 0, 1), AT(8, 8, 8));
    FILL(cube, AT(0, 0, 1, 1), AT(8, 8, 8)); // want buffer-range "is 8 x 8 x 8"

    FILL(image(context, CL_MEM_OBJECT_IMAGE2D, levels), AT(0, 0, 1), AT(8, 8, 1));
    FILL(image(context, CL_MEM_OBJECT_IMAGE2D, 0), AT(0, 0, 1), AT(8, 8, 1)); // want buffer-range "at (0, 0, 1)"
}

void every_command(cl_context context, cl_command_queue queue, cl_mem buffer, float *pixels) {
    cl_mem plane = image(context, CL_MEM_OBJECT_IMAGE2D, 5), cube = image(context, CL_MEM_OBJECT_IMAGE3D, 3);
    for (size_t level = 0; level < 5; level++)
        clEnqueueWriteImage(queue, plane, CL_TRUE, AT(0, 0, level), AT(16 >> level, 16 >> level, 1), 0, 0, pixels, NO_EVENTS);
    size_t origin[] = {0, 0, 1}, region[] = {8, 8, 1}, pitch;
    clEnqueueReadImage(queue, plane, CL_TRUE, origin, region, 0, 0, pixels, NO_EVENTS);
    clEnqueueCopyImageToBuffer(queue, plane, buffer, origin, region, 0, NO_EVENTS);
    clEnqueueCopyBufferToImage(queue, buffer, plane, 0, origin, region, NO_EVENTS);
    clEnqueueCopyImage(queue, plane, plane, AT(0, 0, 0), origin, region, NO_EVENTS);
    FILL(cube, AT(0, 0, 0, 0), AT(16, 16, 16));
    clEnqueueCopyImage(queue, cube, cube, AT(0, 0, 0, 0), AT(0, 0, 0, 1), AT(8, 8, 8), NO_EVENTS);
    clEnqueueCopyImage(queue, cube, cube, AT(0, 0, 0, 1), AT(1, 0, 0, 1), AT(4, 4, 4), NO_EVENTS); // want buffer-range "overlap"
    void *mapped = clEnqueueMapImage(queue, plane, CL_TRUE, CL_MAP_READ, origin, region, &pitch, NULL, NO_EVENTS, NULL);
    clEnqueueUnmapMemObject(queue, plane, mapped, NO_EVENTS);
}

void from_host_memory(cl_context context, float *pixels) {
    cl_image_desc description = {CL_MEM_OBJECT_IMAGE2D, 16, 16, .num_mip_levels = 2};
    clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &description, pixels, NULL); // want invalid-argument "mip levels"
}
