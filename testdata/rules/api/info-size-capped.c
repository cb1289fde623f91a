#include "../host.h"

#define LOG(size, to, size_out) clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, to, size_out)
#define MIN(a, b) ((a) < (b) ? (a) : (b))

void capped_by_a_test(cl_program program, cl_device_id device) {
    char log[2048];
    size_t size;
    LOG(0, NULL, &size);
    if (size > sizeof log) size = sizeof log;
    LOG(size, log, NULL); // want info-size "warning: the size for CL_PROGRAM_BUILD_LOG is capped at 2048 bytes"
}

void capped_in_the_call(cl_program program, cl_device_id device) {
    char log[2048];
    size_t size;
    LOG(0, NULL, &size);
    LOG(MIN(size, sizeof log - 1), log, NULL); // want info-size "capped at 2047 bytes"
}

void capped_by_the_caller(cl_program program, cl_device_id device, char *log, size_t room) {
    size_t size;
    LOG(0, NULL, &size);
    LOG(MIN(size, room), log, NULL); // want info-size "is capped at"
}

void capped_with_room_for_the_zero(cl_program program, cl_device_id device) {
    char log[2048];
    size_t size;
    LOG(0, NULL, &size);
    if (size >= sizeof log) {
        puts("the log is cut short");
        size = sizeof log - 1;
    }
    LOG(size, log, NULL); // want info-size "capped at 2047 bytes"
}

void capped_in_an_int(cl_program program, cl_device_id device) {
    char log[2048];
    size_t size;
    LOG(0, NULL, &size);
    int length = MIN((int)size, 2000);
    LOG(length + 1, log, NULL); // want info-size "capped at 2001 bytes"
}

void without_the_zero(cl_program program, cl_device_id device) {
    size_t size;
    LOG(0, NULL, &size);
    LOG(size - 1, malloc(size), NULL); // want info-size "error: CL_PROGRAM_BUILD_LOG is asked for with"
}

void name_that_always_fits(cl_device_id device) {
    char name[256];
    size_t size;
    clGetDeviceInfo(device, CL_DEVICE_NAME, 0, NULL, &size);
    clGetDeviceInfo(device, CL_DEVICE_NAME, MIN(size, sizeof name), name, NULL); // want info-size "note: the size for CL_DEVICE_NAME"
}

void legal(cl_program program, cl_device_id device) {
    char log[2048];
    size_t size;
    LOG(sizeof log, log, NULL);
    LOG(0, NULL, &size);
    LOG(size + 1, malloc(size + 1), NULL);
    if (size <= sizeof log) LOG(sizeof log, log, NULL);
    LOG(size < 64 ? 64 : size, malloc(size + 64), NULL);
    LOG(size, size > sizeof log ? malloc(size) : log, NULL);
}

void grown_on_demand(cl_program program, cl_device_id device) {
    size_t room = 64, size;
    char *log = malloc(room);
    LOG(0, NULL, &size);
    if (size > room) log = realloc(log, room = size);
    LOG(room, log, NULL);
}

void counts_for_bytes(cl_program program, cl_context context) {
    cl_uint count;
    clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL);
    size_t *sizes = malloc(count * sizeof *sizes);
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, NULL);
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count, sizes, NULL); // want info-size "error: CL_PROGRAM_BINARY_SIZES is asked for with 'count'"
    clGetContextInfo(context, CL_CONTEXT_NUM_DEVICES, sizeof count, &count, NULL);
    cl_device_id *devices = malloc(count * sizeof *devices);
    clGetContextInfo(context, CL_CONTEXT_DEVICES, count * sizeof *devices, devices, NULL);
    clGetContextInfo(context, CL_CONTEXT_DEVICES, count, devices, NULL); // want info-size "less than its size"
}
