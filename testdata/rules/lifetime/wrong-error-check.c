#include "../host.h"

void stale_status(cl_command_queue q) {
    cl_int err = clFlush(q);
    if (err != CL_SUCCESS) exit(1);
    clFinish(q);
    if (err != CL_SUCCESS) exit(1); // want wrong-error-check "the test after clFinish reads 'err', which is from an earlier call"
}

void other_handle(cl_context c, cl_mem *out) {
    out[0] = BUFFER(c);
    if (!out[0]) exit(1);
    out[1] = BUFFER(c);
    if (!out[0]) exit(1); // want wrong-error-check "test what this call returned"
}

cl_mem never_set(cl_context c) {
    cl_int err;
    cl_mem m = BUFFER(c);
    if (err != CL_SUCCESS) exit(1); // want wrong-error-check "never set"
    return m;
}

void overwritten(cl_kernel k, cl_mem m) {
    cl_int err = SET(k, 0, m); // want wrong-error-check "overwritten before it is tested"
    err = SET(k, 1, m);
    err = SET(k, 2, m);
    if (err != CL_SUCCESS) exit(1);
}

void tested_late(cl_command_queue q) {
    cl_int first = clFlush(q);
    cl_int second = clFinish(q);
    if (first != CL_SUCCESS) exit(1);
    if (second != CL_SUCCESS) exit(1);
}

cl_int tested_again_after_a_release(cl_command_queue q, cl_mem m) {
    cl_int err = clFinish(q);
    if (err != CL_SUCCESS) puts("failed");
    clReleaseMemObject(m);
    return err == CL_SUCCESS;
}

cl_int overwritten_with_the_handle_kept(cl_context c, cl_mem *out) {
    cl_int err;
    out[0] = clCreateBuffer(c, 0, BYTES, NULL, &err); // want wrong-error-check "overwritten"
    out[1] = clCreateBuffer(c, 0, BYTES, NULL, &err);
    return err;
}

cl_int overwritten_with_the_handle_tested(cl_context c, cl_command_queue q, cl_mem *out) {
    cl_int err;
    if (!(*out = clCreateBuffer(c, 0, BYTES, NULL, &err))) exit(1);
    err = clFinish(q);
    return err;
}

cl_int combined_and_then_overwritten(cl_command_queue q, cl_kernel k, cl_mem m) {
    cl_int err = SET(k, 0, m); // want wrong-error-check "overwritten too"
    err |= SET(k, 1, m);
    err |= SET(k, 2, m);
    err = clFinish(q);
    return err;
}

static int checks_itself(cl_command_queue q) {
    if (clFinish(q) != CL_SUCCESS) exit(1);
    return 0;
}

void never_tested_here(cl_command_queue q) {
    cl_int err = clFlush(q);
    err = checks_itself(q);
}

int compared_with_an_answer(cl_device_id device, cl_program program) {
    cl_context mine = clCreateContext(NULL, 1, &device, NULL, NULL, NULL), its;
    if (!mine) return -1;
    clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof its, &its, NULL);
    if (mine != its) return 1;
    return 0;
}

void tested_before_its_release(cl_context context, cl_command_queue q) {
    cl_mem m = BUFFER(context);
    if (!m) return;
    if (clFlush(q)) return;
    clFinish(q);
    if (m) clReleaseMemObject(m);
}
