#include <CL/cl.h>

cl_int own_clReleaseMemObject(cl_mem buffer) { return clReleaseMemObject(buffer); }
