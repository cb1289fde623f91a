#include "../conditions.h"

void legal(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    cl_build_status status;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL);
}

// CL_INVALID_PROGRAM: a handle that is no program
void no_program(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    cl_build_status status;
    clReleaseProgram(program);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL); // want use-after-release
}

// CL_INVALID_DEVICE: a device from outside the program's context
void other_device(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    cl_build_status status;
    clGetProgramBuildInfo(program, device_number(1), CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL); // want context-mismatch
}

// CL_INVALID_VALUE: a query of another call
void no_query(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    cl_build_status status;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_NUM_DEVICES, sizeof status, &status, NULL); // want invalid-argument
}

// CL_INVALID_VALUE: less room than the answer takes
void too_small(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    char status;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL); // want info-size
}
