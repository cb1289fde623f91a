#include "../host.h"

static const char *source =
    "typedef struct { global float *data; float sum; } list;\n"
    "kernel void floats(global float *p) { p[get_global_id(0)] += 1; }\n"
    "kernel void flags(global bool *p) { p[get_global_id(0)] ^= 1; }\n"
    "kernel void follow(global list *p) { p->sum = p->data[0]; }\n"
    "kernel void ignore(global list *p) { p->sum = 1; }\n";

static void apply(cl_context context, cl_command_queue queue, const char *name, cl_mem buffer) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    SET(kernel, 0, buffer);
    clEnqueueTask(queue, kernel, NO_EVENTS);
}

#define APPLY(name, data) apply(context, queue, name, clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof data, data, NULL))
#define FILL(buffer, bits) clEnqueueFillBuffer(queue, buffer, &(int){bits}, sizeof(int), 0, BYTES, NO_EVENTS)

void patterns(cl_context context, cl_command_queue queue) {
    cl_mem buffer = BUFFER(context);
    FILL(buffer, 0);
    apply(context, queue, "floats", buffer);
    FILL(buffer, 0x7f800000);
    apply(context, queue, "floats", buffer);
    clEnqueueFillBuffer(queue, buffer, &(double){0.0}, sizeof(double), 0, BYTES, NO_EVENTS);
    apply(context, queue, "floats", buffer);
    clEnqueueFillBuffer(queue, buffer, &(double){0.5}, sizeof(double), 0, BYTES, NO_EVENTS); // want element-type "8 bytes on the host"
    apply(context, queue, "floats", buffer);
    clReleaseMemObject(buffer);
    buffer = BUFFER(context);
    FILL(buffer, 1); // want element-type "different bits"
    apply(context, queue, "floats", buffer);
}

void members(cl_context context, cl_command_queue queue) {
    cl_bool flags[4] = {CL_TRUE};
    struct list { float *data; float sum; } lists[1] = {{malloc(BYTES), 0}};
    APPLY("flags", flags);  // want element-type "4 bytes on the host and 1 on the device"
    APPLY("follow", lists); // want element-type "'data' points to host memory"
    APPLY("ignore", lists);
}
