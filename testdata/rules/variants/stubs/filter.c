#include "gpu.h"

#ifdef WITH_GPU
cl_mem gpu_new(cl_context context);

void filter(cl_context context) {
    cl_mem buffer = gpu_new(context);
    gpu_free(buffer);
#ifdef TIDY
    gpu_free(buffer);
#endif
}
#endif
