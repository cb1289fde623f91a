#include "../conditions.h"

void legal(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clRetainProgram(program);
    clReleaseProgram(program);
    clReleaseProgram(program);
}

// CL_INVALID_PROGRAM: a handle that is no program any more
void twice(void) {
    SET_UP;
    cl_program program = program_of(context, EMPTY);
    clReleaseProgram(program);
    clReleaseProgram(program); // want use-after-release
}
