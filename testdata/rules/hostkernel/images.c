#include "../host.h"

static const char *source =
    "#define HERE (int2)(get_global_id(0), 0)\n"
    "kernel void copy(read_only image2d_t in, write_only image2d_t out) { write_imagef(out, HERE, read_imagef(in, HERE)); }\n"
    "kernel void depth(read_only image3d_t in, global int *out) { *out = get_image_depth(in); }\n"
    "kernel void any_type(read_only image2d_t in, global float4 *out) {\n"
    "    if (get_image_channel_data_type(in) == CLK_FLOAT) *out = read_imagef(in, HERE);\n"
    "}\n";

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

static cl_mem image_of(cl_context context, cl_channel_type type, void *pixels) {
    cl_image_format format = {CL_RGBA, type};
    return clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, N, 1, 0, pixels, NULL);
}

void channels(cl_context context, void *pixels) {
    cl_mem bytes = image_of(context, CL_UNSIGNED_INT8, pixels), fractions = image_of(context, CL_UNORM_INT8, pixels);
    SET(make(context, "copy"), 0, bytes); // want sampler-mismatch "holds unsigned integers, but kernel 'copy' uses read_imagef"
    SET(make(context, "copy"), 0, fractions);
    SET(make(context, "any_type"), 0, bytes);
    SET(make(context, "depth"), 0, bytes); // want arg-type "takes an image3d_t, but 'bytes' is an image2d_t"
}

void in_place(cl_context context, cl_command_queue queue, void *pixels) {
    cl_mem first = image_of(context, CL_FLOAT, pixels), second = image_of(context, CL_FLOAT, pixels);
    cl_kernel kernel = make(context, "copy");
    SET(kernel, 0, first);
    SET(kernel, 1, second);
    LAUNCH(queue, kernel);
    SET(kernel, 1, first);
    LAUNCH(queue, kernel); // want kernel-access "reads image 'first' as 'in' and writes it as 'out'"
}
