#include "../host.h"

static const char *source = "kernel void sum() {} kernel void other() {}";

static cl_program build(cl_context context) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return program;
}

void falls_back(cl_context context, cl_command_queue queue) {
    cl_int err;
    cl_program program = build(context);
    cl_kernel kernel = clCreateKernel(program, "sum_fp64", &err);
    if (err == CL_INVALID_KERNEL_NAME) kernel = clCreateKernel(program, "sum", &err);
    if (err != CL_SUCCESS) exit(1);
    LAUNCH(queue, kernel);
}

void keeps_a_flag(cl_context context, cl_command_queue queue) {
    cl_int err;
    cl_program program = build(context);
    cl_kernel prepare = clCreateKernel(program, "prepare", &err);
    int have_prepare = 1;
    if (err != CL_SUCCESS) {
        printf("no preparation step\n");
        have_prepare = 0;
    }
    cl_kernel sum = clCreateKernel(program, "sum", &err);
    if (err != CL_SUCCESS) exit(1);
    if (have_prepare) LAUNCH(queue, prepare);
    LAUNCH(queue, sum);
}

void tests_the_handle(cl_context context, cl_command_queue queue) {
    cl_program program = build(context);
    cl_kernel wide = clCreateKernel(program, "sum4", NULL), plain = clCreateKernel(program, "sum", NULL);
    if (wide) LAUNCH(queue, wide);
    else LAUNCH(queue, plain);
}

void gives_up(cl_context context, cl_command_queue queue) {
    cl_int err;
    cl_program program = build(context);
    cl_kernel kernel = clCreateKernel(program, "total", &err); // want kernel-name "error: "
    if (err != CL_SUCCESS) return;
    LAUNCH(queue, kernel);
    LAUNCH(queue, clCreateKernel(program, "other", NULL));
}

void only_complains(cl_context context, cl_command_queue queue) {
    cl_int err;
    cl_program program = build(context);
    cl_kernel kernel = clCreateKernel(program, "total", &err); // want kernel-name "error: "
    if (err != CL_SUCCESS) printf("no kernel\n");
    LAUNCH(queue, clCreateKernel(program, "other", NULL));
    LAUNCH(queue, kernel);
}

void misspells(cl_context context, cl_command_queue queue) {
    cl_program program = build(context);
    cl_kernel kernel = clCreateKernel(program, "Sum", NULL); // want kernel-name "error: "
    if (kernel) LAUNCH(queue, kernel);
    LAUNCH(queue, clCreateKernel(program, "other", NULL));
}
