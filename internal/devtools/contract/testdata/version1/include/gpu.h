#include <CL/cl.h>

cl_int gpu_release(cl_mem buffer);
