#include "../conditions.h"

#define BLEND "kernel void k(read_only image2d_t in, global float4 *out) { *out = read_imagef(in, (int2)0); }"

void made_on_other_paths(cl_context context, int method, int dual) {
    cl_kernel kernel = kernel_of(context, BLEND);
    cl_mem image = NULL;
    if (method == 1) {
        if (dual) image = image_of(context, 0);
    } else if (method != 2) return;
    if (dual) clSetKernelArg(kernel, 0, sizeof image, &image); // want invalid-argument "note: 'image' is NULL"
}

void never_made(cl_context context) {
    cl_kernel kernel = kernel_of(context, BLEND);
    cl_mem image = NULL, buffer = NULL;
    clSetKernelArg(kernel, 0, sizeof image, &image); // want invalid-argument "error: 'image' is NULL, but 'in' of kernel 'k' needs an object"
    SET(kernel, 1, buffer);
}

void one_finding_for_the_flags(cl_context context, cl_command_queue queue) {
    cl_kernel kernel = kernel_of(context, BLEND);
    cl_mem image = image_of(context, CL_MEM_WRITE_ONLY), out = BUFFER(context);
    float white[4] = {1, 1, 1, 1};
    size_t origin[3] = {0}, region[3] = {4, 4, 1};
    clEnqueueFillImage(queue, image, white, origin, region, NO_EVENTS);
    SET(kernel, 0, image);
    SET(kernel, 1, out);
    clEnqueueTask(queue, kernel, NO_EVENTS); // want kernel-access "kernel 'k' reads 'image'"
}
