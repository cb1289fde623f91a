#include "../host.h"

cl_kernel load(cl_platform_id platform, const unsigned char *binary, size_t size) {
    char vendor[256];
    cl_device_id d;
    clGetPlatformInfo(platform, CL_PLATFORM_VENDOR, sizeof vendor, vendor, NULL);
    if (strcmp(vendor, "Acme") != 0) return NULL;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &d, NULL);
    cl_context c = clCreateContext(NULL, 1, &d, NULL, NULL, NULL);
    return clCreateKernel(clCreateProgramWithBinary(c, 1, &d, &size, &binary, NULL, NULL), "k", NULL); // want unbuilt-program "note: a kernel"
}
