#include "../conditions.h"

void legal(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    clBuildProgram(program, 1, &device, "-D N=4 -cl-mad-enable", NULL, NULL);
}

// CL_INVALID_PROGRAM: a handle that is no program
void no_program(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clReleaseProgram(program);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL); // want use-after-release
}

// CL_INVALID_VALUE: a count of devices with no list
void no_list(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clBuildProgram(program, 1, NULL, NULL, NULL, NULL); // want list-count
}

// CL_INVALID_VALUE: a list of devices with a count of 0
void no_count(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clBuildProgram(program, 0, &device, NULL, NULL, NULL); // want list-count
}

// CL_INVALID_VALUE: data for a callback that is not given
void no_callback(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    cl_int status;
    clBuildProgram(program, 0, NULL, NULL, NULL, &status); // want invalid-argument
}

// CL_INVALID_DEVICE: a device from outside the program's context
void other_device(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    cl_device_id other = device_number(1);
    clBuildProgram(program, 1, &other, NULL, NULL, NULL); // want context-mismatch
}

// CL_INVALID_BINARY: a device for which no binary was given
void no_binary(void) {
    cl_device_id devices[] = {device_number(0), device_number(1)};
    cl_context context = clCreateContext(NULL, 2, devices, NULL, NULL, NULL);
    const unsigned char *binary;
    size_t size;
    unseen(&binary), unseen(&size);
    cl_program program = clCreateProgramWithBinary(context, 1, &devices[0], &size, &binary, NULL, NULL);
    clBuildProgram(program, 1, &devices[1], NULL, NULL, NULL); // want invalid-argument
}

// CL_INVALID_BUILD_OPTIONS: an option that does not exist
void bad_option(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clBuildProgram(program, 0, NULL, "-cl-fast-math", NULL, NULL); // want invalid-argument
}

// CL_BUILD_PROGRAM_FAILURE: text that does not compile
void bad_text(void) {
    SET_UP;
    cl_program program = program_of(context, "kernel void k(global int *out) { *out = missing; }"); // want kernel-compile
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
}

// CL_INVALID_OPERATION: a program that has kernels
void has_kernel(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL); // want invalid-argument
}

// CL_INVALID_OPERATION: a program that is not made from source, IL or a binary
void linked(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL);
    cl_program whole = clLinkProgram(context, 0, NULL, NULL, 1, &program, NULL, NULL, NULL);
    clBuildProgram(whole, 0, NULL, NULL, NULL, NULL); // want invalid-argument
}
