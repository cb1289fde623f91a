#include "../host.h"

static const char *text = "kernel void idle(void) {}";
#define SOURCE(c) clCreateProgramWithSource(c, 1, &text, NULL, NULL)
#define BUILD(p, n, devices) clBuildProgram(p, n, devices, NULL, NULL, NULL)
#define RUN(c, device, p) LAUNCH(QUEUE(c, device, 0), clCreateKernel(p, "idle", NULL))

static cl_context both(cl_platform_id platform, cl_device_id *d) {
    cl_uint n;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, d, &n);
    if (n < 2) exit(1);
    return clCreateContext(NULL, 2, d, NULL, NULL, NULL);
}

void for_the_first(cl_platform_id platform) {
    cl_device_id d[2];
    cl_context c = both(platform, d);
    cl_program p = SOURCE(c);
    BUILD(p, 1, d);
    RUN(c, d[0], p);
    RUN(c, d[1], p); // want unbuilt-program "error: kernel 'idle' is launched on device 1, but program 'p' was built only for device 0"
}

void for_all(cl_platform_id platform, cl_uint n) {
    cl_device_id d[2];
    cl_context c = both(platform, d);
    cl_program listed = SOURCE(c), unlisted = SOURCE(c), in_turn = SOURCE(c), counted = SOURCE(c), elsewhere = SOURCE(c);
    BUILD(listed, 2, d);
    BUILD(unlisted, 0, NULL);
    for (int i = 0; i < 2; i++) BUILD(in_turn, 1, &d[i]);
    BUILD(counted, n, d);
    BUILD(elsewhere, 1, d);
    unseen(elsewhere);
    RUN(c, d[1], listed);
    RUN(c, d[1], unlisted);
    RUN(c, d[0], in_turn);
    RUN(c, d[1], counted);
    RUN(c, d[1], elsewhere);
}

void on_each_device(cl_platform_id platform) {
    cl_device_id d[8];
    cl_uint n;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 8, d, &n);
    if (n > 8) n = 8;
    cl_context c = clCreateContext(NULL, n, d, NULL, NULL, NULL);
    cl_program first = SOURCE(c), all = SOURCE(c), own[8];
    BUILD(first, 1, d);
    for (cl_uint i = 0; i < n; i++) {
        BUILD(all, 1, &d[i]);
        BUILD(own[i] = SOURCE(c), 1, &d[i]);
    }
    for (cl_uint i = 0; i < n; i++) {
        RUN(c, d[i], all);
        RUN(c, d[i], own[i]);
        RUN(c, d[i], first); // want unbuilt-program "launched on GPU 1"
    }
}

void of_another_type(cl_platform_id platform) {
    cl_device_id d[2], any;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &d[0], NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &d[1], NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &any, NULL);
    cl_context c = clCreateContext(NULL, 2, d, NULL, NULL, NULL);
    cl_program p = SOURCE(c);
    BUILD(p, 1, &d[0]);
    RUN(c, any, p);
    RUN(c, d[1], p); // want unbuilt-program "on CPU 0, but program 'p' was built only for GPU 0"
}

void binary_of_one(cl_platform_id platform, const unsigned char *binary, size_t size) {
    cl_device_id d[2];
    cl_context c = both(platform, d);
    cl_program p = clCreateProgramWithBinary(c, 1, d, &size, &binary, NULL, NULL);
    BUILD(p, 0, NULL);
    RUN(c, d[1], p); // want unbuilt-program
}

void linked_for_one(cl_platform_id platform) {
    cl_device_id d[2];
    cl_context c = both(platform, d);
    cl_program part = SOURCE(c);
    clCompileProgram(part, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL);
    cl_program p = clLinkProgram(c, 1, d, NULL, 1, &part, NULL, NULL, NULL);
    RUN(c, d[1], p); // want unbuilt-program
}

void not_in_the_context(cl_platform_id platform) {
    cl_device_id d[2];
    both(platform, d);
    cl_context c = clCreateContext(NULL, 1, d, NULL, NULL, NULL);
    cl_program p = SOURCE(c);
    BUILD(p, 1, d);
    RUN(c, d[1], p); // want context-mismatch
}

void queue_from_outside(cl_context c, cl_device_id d, cl_command_queue q) {
    cl_program p = SOURCE(c);
    BUILD(p, 1, &d);
    LAUNCH(q, clCreateKernel(p, "idle", NULL));
}
