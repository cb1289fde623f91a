/* A program that opens the loader itself. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#define CALL(name) ((__typeof__(name) *)dlsym(loader, #name))

int main(void) {
    dlopen("libMissing.so", RTLD_NOW);
    void *loader = dlopen("libOpenCL.so", RTLD_NOW);
    cl_platform_id platform;
    cl_device_id device;
    CALL(clGetPlatformIDs)(1, &platform, NULL);
    CALL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = CALL(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    CALL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, 4, NULL, NULL); // want loaded mem-flags
    return 0;
}
