#include <stdlib.h>

#include "../host.h"

static const char *source =
    "#define ARRIVE if (get_local_id(0) != 0) return; atomic_inc(arrived)\n"
    "kernel void typed(volatile global int *arrived) { ARRIVE;\n"
    "    while (*arrived < get_num_groups(0)) {}\n" // want spin-wait "warning: "
    "}\n"
    "kernel void fitted(volatile global int *arrived) { ARRIVE;\n"
    "    while (*arrived < get_num_groups(0)) {}\n" // want spin-wait "note: "
    "}\n";

static void launch(cl_command_queue queue, cl_program program, const char *name, cl_mem arrived, size_t groups) {
    size_t local = 64, global = groups * local;
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    SET(kernel, 0, arrived);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
}

int main(int argc, char **argv) {
    cl_device_id device;
    cl_uint units;
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    int zero = 0;
    cl_mem arrived = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof zero, &zero, NULL);
    launch(queue, program, "typed", arrived, (atoi(argv[1]) + 63) / 64);
    launch(queue, program, "fitted", arrived, units);
    return clFinish(queue);
}
