#include <CL/cl.h>

static cl_kernel make(cl_context context, const char *text) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, "k", NULL);
}

void fixed_by_the_language(cl_context context, cl_ulong wide, cl_uint narrow) {
    cl_kernel k = make(context,
        "#if FLT_MANT_DIG != 24 || CHAR_MIN >= 0\n"
        "#error needs IEEE floats\n"
        "#endif\n"
        "#if ULONG_MAX > UINT_MAX\n"
        "typedef ulong word;\n"
        "#else\n"
        "typedef uint word;\n"
        "#endif\n"
        "#ifdef CLK_LOCAL_MEM_FENCE\n"
        "#define KERNEL __kernel\n"
        "#else\n"
        "#define KERNEL extern \"C\" __global__\n"
        "#endif\n"
        "KERNEL void k(word n) {}\n");
    clSetKernelArg(k, 0, sizeof wide, &wide);
    clSetKernelArg(k, 0, sizeof narrow, &narrow); // want arg-size "takes 8 bytes"
}

void up_to_the_device(cl_context context, double wide, float narrow) {
    cl_kernel k = make(context,
        "#ifdef DBL_MAX\n"
        "typedef double real;\n"
        "#else\n"
        "typedef float real;\n"
        "#endif\n"
        "__kernel void k(real x) {}\n");
    clSetKernelArg(k, 0, sizeof wide, &wide);
    clSetKernelArg(k, 0, sizeof narrow, &narrow);
}

void a_default_raises_no_doubt(cl_context context) {
    make(context,
        "#ifndef M_PI\n"
        "#define M_PI 3.14159f\n"
        "#endif\n"
        "__kernel void k(__global float *o) { o[0] = M_PI * radius; }\n"); // want kernel-compile "'radius'"
}

void integer_dot_product(cl_context context) {
    make(context,
        "__kernel void k(__global int *o, uchar4 a, char4 b) {\n"
        "    int t[4] = {0};\n"
        "    o[get_global_id(0)] = dot(a, b) + dot(b, a) + dot_acc_sat(a, b, 1);\n"
        "    o[get_global_id(0)] += t[dot((uchar4)(200), (char4)(-1, 1, 1, 0))];\n" // want kernel-bounds "200"
        "}\n");
    make(context, "__kernel void k(__global int *o, float4 a, char4 b) { o[0] = dot(a, b); }"); // want kernel-compile "float4 and char4"
}
