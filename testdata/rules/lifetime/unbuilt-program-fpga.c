#include "../host.h"

cl_device_id find_card(cl_platform_id platform) {
    cl_device_id card = NULL;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &card, NULL);
    return card;
}

// The program asks for no other devices, so this must get one of those.
cl_kernel load(cl_context c, cl_device_id d, const unsigned char *bitstream, size_t size) {
    return clCreateKernel(clCreateProgramWithBinary(c, 1, &d, &size, &bitstream, NULL, NULL), "k", NULL);
}
