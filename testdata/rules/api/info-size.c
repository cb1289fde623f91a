#include <CL/cl.h>
#include <stdlib.h>

void scalars(cl_device_id device) {
    cl_uint units, narrow;
    size_t limit, wide, zeroed = 0, sizes[3], pair[2];
    char scratch[64];
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof scratch, scratch, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof zeroed, &zeroed, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, 0, NULL, &limit);
    clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof wide, &wide, NULL); // want info-size "warning: CL_DEVICE_MAX_COMPUTE_UNITS is a cl_uint of 4 bytes"
    clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof narrow, &narrow, NULL); // want info-size "error: CL_DEVICE_GLOBAL_MEM_SIZE is a cl_ulong of 8 bytes, but the size given is 4"
    clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), &narrow, NULL); // want info-size "'narrow' holds 4 bytes"
    clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof pair, pair, NULL); // want info-size "size_t[3]"
}

void strings(cl_device_id device, cl_program program, unsigned char **binaries) {
    char name[64];
    size_t size;
    int length;
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, &name, NULL);
    clGetDeviceInfo(device, CL_DEVICE_NAME, 0, NULL, &size);
    char *text = malloc(size);
    clGetDeviceInfo(device, CL_DEVICE_NAME, size, text, NULL);
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof *binaries, binaries, NULL);
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, size, binaries[0], NULL); // want info-size "takes an array of pointers"
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof text, text, NULL); // want info-size "that of the pointer"
    clGetDeviceInfo(device, CL_DEVICE_NAME, 1024, name, NULL); // want info-size "'name' holds 64 bytes"
    clGetDeviceInfo(device, CL_DEVICE_NAME, 0, NULL, (size_t *)&length); // want info-size "receives a size_t"
    clGetDeviceInfo(device, CL_DEVICE_NAME, size, &text, NULL); // want info-size "over the pointer itself"
}

void devices(cl_context_properties *properties, cl_device_id known) {
    cl_device_id device;
    cl_context of_one = clCreateContext(NULL, 1, &known, NULL, NULL, NULL);
    cl_context of_type = clCreateContextFromType(properties, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL);
    clGetContextInfo(of_one, CL_CONTEXT_DEVICES, sizeof device, &device, NULL);
    clGetContextInfo(of_type, CL_CONTEXT_DEVICES, sizeof device, &device, NULL); // want info-size "warning: there is room for 1 device"
}

void counts(void) {
    size_t zeroed = 0, wide;
    clGetPlatformIDs(0, NULL, (cl_uint *)&zeroed);
    clGetPlatformIDs(0, NULL, (cl_uint *)&wide); // want info-size "fills only 4"
}

void size_of_another_answer(cl_device_id device, char *text) {
    size_t size;
    int version;
    clGetDeviceInfo(device, CL_DEVICE_NAME, 0, NULL, &size);
    clGetDeviceInfo(device, CL_DEVICE_NAME, size, text, NULL);
    clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size, text, NULL);            // want info-size "with the size of CL_DEVICE_NAME"
    clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, &version, NULL); // want info-size "is text, but 'version' is an int"
}

void lists_of_one_length(cl_program program, unsigned char **binaries) {
    size_t size;
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, 0, NULL, &size);
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, size, binaries, NULL);
}
