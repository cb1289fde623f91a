#include <CL/cl.h>

static const char *source =
    "__kernel void tile(__local float *extra) { __local float own[4096]; }\n"
    "__kernel void table(__constant float *weights) {}\n"
    "__kernel void exact(double x) {}\n"
    "__kernel void careful(float x) {\n"
    "#ifdef cl_khr_fp64\n"
    "    double y = x * 0.5;\n"
    "#endif\n"
    "}\n";

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

#define LAUNCH(kernel, x, y, z) \
    clEnqueueNDRangeKernel(queue, kernel, 3, NULL, (size_t[]){512, 512, 512}, (size_t[]){x, y, z}, 0, NULL, NULL)

void run(cl_context context, cl_command_queue queue, size_t n, double exact, float rough) {
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    clCreateBuffer(context, 0, 1 << 27, NULL, NULL);
    clCreateBuffer(context, 0, n, NULL, NULL);
    clCreateBuffer(context, 0, 1 << 28, NULL, NULL);               // want device-limit "268435456 bytes in one allocation, but 'Small GPU' allows 134217728"
    clCreateImage2D(context, 0, &format, 16384, 1, 0, NULL, NULL); // want device-limit "16384 pixels wide"

    cl_kernel tile = make(context, "tile");
    clSetKernelArg(tile, 0, 16384, NULL);
    LAUNCH(tile, 16, 16, 1);
    LAUNCH(tile, 32, 32, 1); // want device-limit "the work-group has 1024 work-items"
    LAUNCH(tile, 1, 1, 128); // want device-limit "dimension 2"
    clSetKernelArg(tile, 0, 16388, NULL);
    LAUNCH(tile, 16, 16, 1); // want device-limit "needs 32772 bytes of local memory"

    cl_kernel table = make(context, "table");
    cl_mem weights = clCreateBuffer(context, CL_MEM_READ_ONLY, 1 << 20, NULL, NULL);
    clSetKernelArg(table, 0, sizeof weights, &weights);
    LAUNCH(table, 1, 1, 1); // want device-limit "the __constant buffer 'weights' has 1048576 bytes"

    cl_kernel doubles = make(context, "exact"), careful = make(context, "careful");
    clSetKernelArg(doubles, 0, sizeof exact, &exact);
    clSetKernelArg(careful, 0, sizeof rough, &rough);
    LAUNCH(doubles, 1, 1, 1); // want device-limit "lacks cl_khr_fp64"
    LAUNCH(careful, 1, 1, 1);
}
