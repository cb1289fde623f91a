#include "../host.h"
#include <CL/cl_gl.h>

void on_frame(void (*)(void));
void main_loop(void);
const cl_context_properties *window_properties(void);

static cl_command_queue queue;
static cl_kernel fill;
static cl_mem vertices, colours, plain;
static int data[N];

static void frame(void) {
    WRITE(queue, plain, CL_TRUE, data);
    COPY(queue, plain, colours); // want gl-sharing "warning: clEnqueueCopyBuffer uses buffer 'colours', but nothing in the program acquires it"
    LAUNCH(queue, fill); // want gl-sharing "kernel 'fill' uses buffer 'vertices'"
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
    on_frame(frame);
    main_loop();
}
