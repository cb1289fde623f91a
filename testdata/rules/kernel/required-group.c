#include "../host.h"

static const char *source =
    "kernel __attribute__((reqd_work_group_size(32, 1, 1))) void fits(global int *flags) {\n"
    "    if (get_local_id(0) == 0) flags[get_group_id(0)] = 1;\n"
    "}\n"
    "kernel __attribute__((reqd_work_group_size(32, 1, 1))) void overruns(global int *flags) {\n"
    "    if (get_local_id(0) == 0) flags[get_group_id(0) + 1] = 1;\n" // want kernel-bounds "work-item 192 writes 'flags[7]'"
    "}\n";

// The width is not known, but the driver accepts only one.
static void run(cl_context context, cl_command_queue queue, cl_program program, const char *name, size_t width) {
    size_t groups = (200 + width - 1) / width, global = groups * width;
    cl_mem flags = clCreateBuffer(context, CL_MEM_WRITE_ONLY, groups * sizeof(int), NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    SET(kernel, 0, flags);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &width, NO_EVENTS);
}

void mark(cl_context context, cl_command_queue queue, size_t width) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    run(context, queue, program, "fits", width);
    run(context, queue, program, "overruns", width);
}
