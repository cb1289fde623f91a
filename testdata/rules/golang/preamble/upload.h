#include <CL/cl.h>

cl_int upload(cl_command_queue q, cl_mem m, const float *data, size_t n);
