#include "../../host.h"

cl_mem large(cl_context context) {
    return clCreateBuffer(context, CL_MEM_READ_WRITE, 64 << 20, NULL, NULL); // want device-limit "but a device need allow only 33554432"
}

cl_mem asks_first(cl_context context, cl_device_id device) {
    cl_ulong most;
    clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof most, &most, NULL);
    return most < 64 << 20 ? NULL : clCreateBuffer(context, CL_MEM_READ_WRITE, 64 << 20, NULL, NULL);
}

cl_mem image(cl_context context) {
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    return clCreateImage2D(context, 0, &format, N, N, 0, NULL, NULL); // want device-limit "needs image support, which a device may lack"
}

void groups(cl_context context, cl_command_queue queue, cl_mem out) {
    cl_kernel kernel = kernel_named(context, "fill");
    size_t items = 4096, group = 1024;
    SET(kernel, 0, out);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, NO_EVENTS);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, NO_EVENTS); // want device-limit "error: the work-group has 1024"
}

void image_is_one_finding(cl_context context, cl_command_queue queue) {
    const char *text = "kernel void paint(write_only image2d_t out) { write_imagef(out, (int2)(get_global_id(0), 0), 1); }";
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "paint", NULL);
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_mem canvas = clCreateImage2D(context, 0, &format, N, N, 0, NULL, NULL); // want device-limit
    SET(kernel, 0, canvas);
    LAUNCH(queue, kernel);
}
