#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

void nothing(cl_command_queue q, cl_mem data, void *host) {
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, 0, host, 0, NULL, NULL); // want buffer-range "error: writes 0 bytes"
}
