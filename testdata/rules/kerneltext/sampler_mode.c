#include "../host.h"

static const char *source =
    "#define AT (int2)(get_global_id(0), 0)\n"
    "#define PARAMS read_only image2d_t in, sampler_t s, global float4 *out, int smooth\n"
    "kernel void told(PARAMS) {\n"
    "    out[get_global_id(0)] = smooth ? read_imagef(in, s, convert_float2(AT)) : read_imagef(in, s, AT);\n"
    "}\n"
    "kernel void told_wrong(PARAMS) {\n"
    "    if (smooth) out[get_global_id(0)] = read_imagef(in, s, convert_float2(AT));\n"
    "    else out[get_global_id(0)] = read_imagef(in, s, AT);\n" // want sampler-mismatch "error: "
    "}\n"
    "kernel void switched_off(PARAMS) {\n"
    "    if (!smooth) out[get_global_id(0)] = read_imagef(in, s, AT);\n" // want sampler-mismatch "assumes kernel-path"
    "}\n"
    "uint4 bytes(read_only image2d_t in, sampler_t s);\n"
    "kernel void by_helper(read_only image2d_t in, sampler_t s, global float4 *out) { out[get_global_id(0)] = convert_float4(bytes(in, s)); }\n"
    "kernel void by_choice(PARAMS) { out[get_global_id(0)] = smooth ? read_imagef(in, s, AT) : convert_float4(bytes(in, s)); }\n"
    "uint4 bytes(read_only image2d_t in, sampler_t s) { return read_imageui(in, s, AT); }\n";

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

static void use(cl_command_queue queue, cl_kernel kernel, cl_sampler sampler, cl_mem image, cl_mem out, int smooth) {
    SET(kernel, 0, image);
    SET(kernel, 1, sampler);
    SET(kernel, 2, out);
    clSetKernelArg(kernel, 3, sizeof smooth, &smooth);
    LAUNCH(queue, kernel);
}

void modes(cl_context context, cl_command_queue queue, cl_mem image, cl_mem out, int unknown) {
    cl_sampler linear = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, NULL);
    use(queue, make(context, "told"), linear, image, out, 1);
    use(queue, make(context, "told"), linear, image, out, unknown);
    use(queue, make(context, "told_wrong"), linear, image, out, 0);
    use(queue, make(context, "switched_off"), linear, image, out, 1);
}

void channels(cl_context context) {
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 16, 16};
    cl_mem image = clCreateImage(context, CL_MEM_READ_ONLY, &format, &shape, NULL, NULL);
    SET(make(context, "by_helper"), 0, image); // want sampler-mismatch "uses read_imageui on it"
    SET(make(context, "by_choice"), 0, image);
}
