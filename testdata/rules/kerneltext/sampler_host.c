#include "../host.h"

static const char *source =
    "#define AT (int2)(get_global_id(0), 0)\n"
    "kernel void by_pixel(read_only image2d_t in, sampler_t s, global float4 *out) {\n"
    "    out[get_global_id(0)] = read_imagef(in, s, AT);\n" // want sampler-mismatch "error: what read_imagef gives is undefined, since sampler 's' filters linearly"
    "}\n"
    "kernel void by_default(read_only image2d_t in, sampler_t s, global float4 *out) {\n"
    "    out[get_global_id(0)] = read_imagef(in, s, AT);\n" // want sampler-mismatch "takes normalised coordinates"
    "}\n"
    "kernel void either(read_only image2d_t in, sampler_t s, global float4 *out) {\n"
    "    if (out[get_global_id(0)].x > 0.6f) out[get_global_id(0)] = read_imagef(in, s, convert_float2(AT));\n"
    "    else out[get_global_id(0)] = read_imagef(in, s, AT);\n" // want sampler-mismatch "assumes intent"
    "}\n"
    "kernel void fine(read_only image2d_t in, sampler_t s, global float4 *out) { out[get_global_id(0)] = read_imagef(in, s, AT); }\n";

static void use(cl_context context, cl_command_queue queue, const char *name, cl_sampler sampler, cl_mem image, cl_mem out) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    SET(kernel, 0, image);
    clSetKernelArg(kernel, 1, sizeof sampler, &sampler);
    SET(kernel, 2, out);
    LAUNCH(queue, kernel);
}

void samplers(cl_context context, cl_command_queue queue, cl_mem image, cl_mem out, cl_filter_mode unknown) {
    cl_sampler linear = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, NULL);
    cl_sampler_properties pixels[] = {CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, 0}, nearest[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST, 0};
    use(context, queue, "by_pixel", linear, image, out);
    use(context, queue, "either", linear, image, out);
    use(context, queue, "by_default", clCreateSamplerWithProperties(context, nearest, NULL), image, out);
    use(context, queue, "fine", clCreateSamplerWithProperties(context, pixels, NULL), image, out);
    use(context, queue, "fine", clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, unknown, NULL), image, out);
}
