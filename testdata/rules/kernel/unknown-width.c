#include "../host.h"

static const char *source =
    "kernel void pitched(global int *out, uint width, uint pitch) {\n"
    "    int x = get_global_id(0), y = get_global_id(1);\n"
    "    if (x >= width) return;\n"
    "    out[y * pitch + x] = x;\n"
    "}\n"
    "kernel void rowless(global int *out, uint width, uint pitch) {\n"
    "    int x = get_global_id(0), y = get_global_id(1);\n"
    "    if (x >= width) return;\n"
    "    out[x] = y;\n" // want data-race
    "}\n";

static void run(cl_command_queue queue, cl_program program, const char *name, cl_mem out, cl_uint width, const size_t *global) {
    const size_t local[] = {8, 8};
    const cl_uint pitch = 32;
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    SET(kernel, 0, out);
    clSetKernelArg(kernel, 1, sizeof width, &width);
    clSetKernelArg(kernel, 2, sizeof pitch, &pitch);
    clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, NO_EVENTS);
}

void paint(cl_context context, cl_command_queue queue, cl_mem out, cl_uint width, const size_t *global) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    run(queue, program, "pitched", out, width, global);
    run(queue, program, "rowless", out, width, global);
}
