#ifdef WITH_GPU
#include "gpu.h"
void gpu_free(cl_mem buffer) { clReleaseMemObject(buffer); } // want use-after-release
cl_mem gpu_new(cl_context context) { return clCreateBuffer(context, 0, 64, NULL, NULL); }
#endif
