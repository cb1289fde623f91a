#include "../conditions.h"

void legal(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    clCreateKernel(program, "k", NULL);
}

// CL_INVALID_PROGRAM: a handle that is no program
void no_program(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    clReleaseProgram(program);
    clCreateKernel(program, "k", NULL); // want use-after-release
}

// CL_INVALID_PROGRAM_EXECUTABLE: a program that is not built
void not_built(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clCreateKernel(program, "k", NULL); // want unbuilt-program
}

// CL_INVALID_KERNEL_NAME: a name that the program lacks
void other_name(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    clCreateKernel(program, "step", NULL); // want kernel-name
}

// CL_INVALID_KERNEL_DEFINITION: a kernel whose parameters differ from device to device
void two_definitions(void) {
    cl_device_id devices[] = {device_number(0), device_number(1)};
    cl_context context = clCreateContext(NULL, 2, devices, NULL, NULL, NULL);
    cl_program program = program_of(context, "kernel void k(REAL x) {}");
    clBuildProgram(program, 1, &devices[0], "-D REAL=float", NULL, NULL);
    clBuildProgram(program, 1, &devices[1], "-D REAL=double", NULL, NULL);
    clCreateKernel(program, "k", NULL); // want kernel-name
}

// CL_INVALID_VALUE: NULL for the name
void no_name(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    clCreateKernel(program, NULL, NULL); // want invalid-argument
}
