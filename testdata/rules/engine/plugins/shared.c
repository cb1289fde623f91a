#include <CL/cl.h>

cl_kernel current;
cl_program program;
