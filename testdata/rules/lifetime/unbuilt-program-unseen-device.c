#include "../host.h"

cl_device_id vendor_device(void);
const unsigned char *vendor_file(const char *path, size_t *size);

int main(int argc, char **argv) {
    size_t size;
    cl_device_id d = vendor_device();
    const unsigned char *binary = vendor_file(argv[1], &size);
    cl_context c = clCreateContext(NULL, 1, &d, NULL, NULL, NULL);
    cl_program p = clCreateProgramWithBinary(c, 1, &d, &size, &binary, NULL, NULL);
    return !clCreateKernel(p, "k", NULL); // want unbuilt-program "assumes driver"
}
