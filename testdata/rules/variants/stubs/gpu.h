#ifdef WITH_GPU
#include <CL/cl.h>
void gpu_free(cl_mem buffer);
#else
static inline void gpu_free(void *buffer) {}
#endif
