#include <CL/cl.h>

void close_queue(cl_command_queue *queue) { clFinish(*queue); }
