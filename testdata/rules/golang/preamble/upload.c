#include "upload.h"

cl_int upload(cl_command_queue q, cl_mem m, const float *data, size_t n) {
    return clEnqueueWriteBuffer(q, m, CL_TRUE, 0, n * sizeof *data, data, 0, NULL, NULL); // want buffer-range "32 bytes"
}
