#include "../host.h"
#include <CL/cl_gl.h>

void on_frame(void (*)(void));
void main_loop(void);
const cl_context_properties *window_properties(void);

static cl_command_queue queue;
static cl_kernel fill;
static cl_mem vertices, colours, plain;
static int data[N];

// The window system calls these in an order that is not seen.
static void before_frame(void) {
    cl_mem both[] = {vertices, colours};
    clEnqueueAcquireGLObjects(queue, 2, both, NO_EVENTS);
}

static void after_frame(void) {
    cl_mem both[] = {vertices, colours};
    clEnqueueReleaseGLObjects(queue, 2, both, NO_EVENTS);
}

static void frame(void) {
    WRITE(queue, plain, CL_TRUE, data);
    WRITE(queue, colours, CL_TRUE, data);
    LAUNCH(queue, fill);
    clFinish(queue);
}

int main(void) {
    cl_device_id devices[8];
    cl_context c = clCreateContextFromType(window_properties(), CL_DEVICE_TYPE_GPU, NULL, NULL, NULL);
    clGetContextInfo(c, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
    queue = QUEUE(c, devices[0], 0);
    vertices = clCreateFromGLBuffer(c, CL_MEM_WRITE_ONLY, 1, NULL);
    colours = clCreateFromGLBuffer(c, CL_MEM_READ_WRITE, 2, NULL);
    plain = BUFFER(c);
    fill = kernel_named(c, "fill");
    SET(fill, 0, vertices);
    on_frame(before_frame);
    on_frame(frame);
    on_frame(after_frame);
    main_loop();
}
