#include <CL/cl.h>
typedef struct fw fw;
cl_kernel fw_kernel(fw *f, const char *name);
int fw_kernel_id(const char *name);
int fw_load(const char *file, const char *name, const char *options, cl_kernel *out);
int fw_set(cl_kernel k, int index, size_t size, const void *value);
int fw_set_int(cl_kernel k, int index, int value);
int fw_set_id(int id, int index, size_t size, const void *value);
int fw_launch(fw *f, cl_kernel k, int dims, const size_t *global, const size_t *local);
int fw_launch_id(int id, int width, int height);
int fw_pairs(cl_kernel k, ...);
