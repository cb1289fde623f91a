#include <stdlib.h>

static const char *text =
    "kernel void fill(global uchar *volume, int side) {\n"
    "    int row = get_global_id(0);\n"
    "    volume[mul24(row * side * side, 1)] = 0;\n"
    "}\n"
    "kernel void invert(global uchar *frame) {\n"
    "    frame[mul24((int)get_global_id(0), 1)] ^= 255;\n" // want mul24-range "work-item 8388608"
    "}\n";

// The sizes that are tried for an input say nothing of how large the user's are. A size that the host states does.
int main(int argc, char **argv) {
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);

    int side = atoi(argv[1]);
    size_t rows = side, samples = 3840 * 2160 * 3;
    cl_mem volume = clCreateBuffer(context, 0, rows * rows * rows, NULL, NULL);
    cl_kernel fill = clCreateKernel(program, "fill", NULL);
    clSetKernelArg(fill, 0, sizeof volume, &volume);
    clSetKernelArg(fill, 1, sizeof side, &side);
    clEnqueueNDRangeKernel(queue, fill, 1, NULL, &rows, NULL, 0, NULL, NULL);

    cl_mem frame = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, samples, calloc(samples, 1), NULL);
    cl_kernel invert = clCreateKernel(program, "invert", NULL);
    clSetKernelArg(invert, 0, sizeof frame, &frame);
    clEnqueueNDRangeKernel(queue, invert, 1, NULL, &samples, NULL, 0, NULL, NULL);
    return clFinish(queue);
}
