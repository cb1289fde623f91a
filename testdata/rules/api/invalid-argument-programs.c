#include "../conditions.h"

char *load(const char *path);

void sources(cl_context context, int with_header) {
    const char *loaded = load("k.cl"), *none = NULL;
    const char *short_of_one[3] = {"#define N 4\n" "#define M 5\n", EMPTY};
    const char *partly[2];
    partly[0] = EMPTY;
    clCreateProgramWithSource(context, 1, &loaded, NULL, NULL);
    clCreateProgramWithSource(context, with_header ? 2 : 1, short_of_one, NULL, NULL);
    clCreateProgramWithSource(context, 1, &none, NULL, NULL);       // want invalid-argument "what '&none' points to is NULL"
    clCreateProgramWithSource(context, 3, short_of_one, NULL, NULL); // want invalid-argument "entry 2 of 'short_of_one' is NULL"
    clCreateProgramWithSource(context, 2, partly, NULL, NULL);       // want invalid-argument "entry 1 of 'partly' is never set"
}

void binaries(cl_context context, cl_device_id device, const unsigned char *binary, size_t size) {
    const unsigned char *none = NULL;
    cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
    clCreateProgramWithBinary(context, 1, &device, &size, &none, NULL, NULL); // want invalid-argument "among its binaries"
    clBuildProgram(program, 1, &device, NULL, NULL, NULL);
    clCompileProgram(program, 0, NULL, "-x spir -spir-std=1.2", 0, NULL, NULL, NULL, NULL);
    clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL); // want invalid-argument "it is a binary"
}

void not_compiled(cl_context context) {
    cl_program part = program_of(context, EMPTY);
    clLinkProgram(context, 0, NULL, NULL, 1, &part, NULL, NULL, NULL); // want invalid-argument "'part' is linked, but it was never compiled"
}

void built_in(cl_context context, cl_device_id device) {
    cl_program program = clCreateProgramWithBuiltInKernels(context, 1, &device, "add", NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL); // want invalid-argument "note: 'program' is given to clBuildProgram, but it holds built-in kernels"
}

void other_options_on_one_device(void) {
    SET_UP;
    cl_program program = program_of(context, "kernel void k(REAL x) {}");
    clBuildProgram(program, 1, &device, "-D REAL=double", NULL, NULL);
    clBuildProgram(program, 1, &device, "-D REAL=float", NULL, NULL);
    clCreateKernel(program, "k", NULL);
}

void same_parameters_on_two_devices(void) {
    cl_device_id devices[] = {device_number(0), device_number(1)};
    cl_program program = program_of(clCreateContext(NULL, 2, devices, NULL, NULL, NULL), "kernel void k(global REAL *x) {}");
    clBuildProgram(program, 1, &devices[0], "-D REAL=float -D TILE=8", NULL, NULL);
    clBuildProgram(program, 1, &devices[1], "-D REAL=float -D TILE=16", NULL, NULL);
    clCreateKernel(program, "k", NULL);
}
