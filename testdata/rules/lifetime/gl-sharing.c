#include "../host.h"
#include <CL/cl_gl.h>

#define SHARED(c) clCreateFromGLBuffer(c, CL_MEM_READ_WRITE, 1, NULL)
#define ACQUIRE(q, n, list) clEnqueueAcquireGLObjects(q, n, list, NO_EVENTS)
#define RELEASE(q, n, list) clEnqueueReleaseGLObjects(q, n, list, NO_EVENTS)
void glFinish(void);
int window_is_open(void);

void never_acquired(cl_context c, cl_command_queue q) {
    cl_mem m = SHARED(c);
    cl_kernel k = kernel_named(c, "fill");
    SET(k, 0, m);
    glFinish();
    LAUNCH(q, k); // want gl-sharing "error: kernel 'fill' uses buffer 'm', which was never acquired"
}

void one_of_two(cl_context c, cl_command_queue q) {
    cl_mem both[] = {SHARED(c), SHARED(c)};
    ACQUIRE(q, 1, both);
    COPY(q, both[0], both[1]); // want gl-sharing "never acquired"
    RELEASE(q, 1, both);
}

void read_too_late(cl_command_queue q, cl_mem m, int *out) {
    ACQUIRE(q, 1, &m);
    RELEASE(q, 1, &m);
    READ(q, m, CL_TRUE, out); // want gl-sharing "after it was released to OpenGL"
}

void released_twice(cl_command_queue q, cl_mem m) {
    RELEASE(q, 1, &m);
    RELEASE(q, 1, &m); // want gl-sharing "released to OpenGL again"
}

void only_released(cl_context c, cl_command_queue q) {
    cl_mem m = SHARED(c);
    RELEASE(q, 1, &m); // want gl-sharing "but was never acquired"
}

void each_frame_acquires(cl_context c, cl_command_queue q, int *data) {
    cl_mem m = SHARED(c);
    while (window_is_open()) {
        ACQUIRE(q, 1, &m); // want gl-sharing "acquired from OpenGL again"
        WRITE(q, m, CL_TRUE, data);
    }
    RELEASE(q, 1, &m);
}

void each_frame_releases(cl_context c, cl_command_queue q, int *data) {
    cl_mem m = SHARED(c);
    ACQUIRE(q, 1, &m);
    while (window_is_open()) {
        WRITE(q, m, CL_TRUE, data); // want gl-sharing "after it was released"
        RELEASE(q, 1, &m);
    }
}

void through_a_part(cl_context c, cl_command_queue q, int *out) {
    cl_buffer_region region = {0, BYTES};
    cl_mem m = SHARED(c), part = clCreateSubBuffer(m, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    ACQUIRE(q, 1, &m);
    READ(q, part, CL_TRUE, out);
    RELEASE(q, 1, &m);
    READ(q, part, CL_TRUE, out); // want gl-sharing
}

static void begin(cl_command_queue q, cl_mem m) { glFinish(); ACQUIRE(q, 1, &m); }
static void end(cl_command_queue q, cl_mem m) { RELEASE(q, 1, &m); clFinish(q); }

void frames(cl_context c, cl_command_queue q, cl_command_queue other) {
    cl_mem m = SHARED(c);
    cl_kernel k = kernel_named(c, "fill");
    size_t size;
    SET(k, 0, m);
    clGetMemObjectInfo(m, CL_MEM_SIZE, sizeof size, &size, NULL);
    while (window_is_open()) {
        begin(q, m);
        clFinish(q);
        LAUNCH(other, k);
        clFinish(other);
        end(q, m);
    }
}

void two_buffers_in_turn(cl_context c, cl_command_queue q, int *data, int n) {
    cl_mem ring[] = {SHARED(c), SHARED(c)};
    ACQUIRE(q, 1, &ring[0]);
    for (int i = 0; i < n; i++) {
        ACQUIRE(q, 1, &ring[(i + 1) % 2]);
        WRITE(q, ring[i % 2], CL_TRUE, data);
        RELEASE(q, 1, &ring[i % 2]);
    }
}

void swapped(cl_context c, cl_command_queue q, int *data) {
    cl_mem front = SHARED(c), back = SHARED(c);
    ACQUIRE(q, 1, &back);
    while (window_is_open()) {
        WRITE(q, back, CL_TRUE, data);
        RELEASE(q, 1, &back);
        cl_mem was = back;
        back = front, front = was;
        ACQUIRE(q, 1, &back);
    }
    RELEASE(q, 1, &back);
}

void every_other_round(cl_context c, cl_command_queue q, int n) {
    cl_mem m = SHARED(c);
    for (int i = 0; i < n; i++) {
        if (i % 2 == 0) ACQUIRE(q, 1, &m);
        else RELEASE(q, 1, &m);
    }
}

void in_batches(cl_context c, cl_command_queue q, int *data, int n) {
    cl_mem m = SHARED(c);
    for (int i = 0; i < n; i++) {
        if (i % 100 == 0) ACQUIRE(q, 1, &m);
        WRITE(q, m, CL_TRUE, data);
        if (i % 100 == 99) RELEASE(q, 1, &m);
    }
}

void behind_a_flag(cl_context c, cl_command_queue q, int *data) {
    cl_mem m = SHARED(c);
    int held = 0;
    while (window_is_open()) {
        if (!held) ACQUIRE(q, 1, &m), held = 1;
        WRITE(q, m, CL_TRUE, data);
        if (rand() > 7) RELEASE(q, 1, &m), held = 0;
    }
    if (held) RELEASE(q, 1, &m);
}

void optional(cl_context c, cl_command_queue q, int *data, int sharing) {
    cl_mem m = sharing ? SHARED(c) : BUFFER(c);
    if (sharing) ACQUIRE(q, 1, &m);
    WRITE(q, m, CL_TRUE, data);
    if (sharing) RELEASE(q, 1, &m);
}

void count_not_known(cl_context c, cl_command_queue q, int n) {
    cl_mem both[] = {SHARED(c), SHARED(c)};
    ACQUIRE(q, n, both);
    COPY(q, both[0], both[1]);
    RELEASE(q, n, both);
}

void one_by_one(cl_context c, cl_command_queue q, int n) {
    cl_mem all[] = {SHARED(c), SHARED(c), SHARED(c), SHARED(c)};
    for (int i = 0; i < n; i++) ACQUIRE(q, 1, &all[i]);
    COPY(q, all[0], all[3]);
    for (int i = 0; i < n; i++) RELEASE(q, 1, &all[i]);
}

void acquired_elsewhere(cl_context c, cl_command_queue q, int *data) {
    cl_mem m = SHARED(c);
    unseen(m);
    WRITE(q, m, CL_TRUE, data);
    RELEASE(q, 1, &m);
    unseen(NULL);
    WRITE(q, m, CL_TRUE, data);
}

void from_outside(cl_command_queue q, cl_mem m, cl_mem maybe_the_same, int *data) {
    WRITE(q, m, CL_TRUE, data);
    RELEASE(q, 1, &m);
    ACQUIRE(q, 1, &maybe_the_same);
    WRITE(q, m, CL_TRUE, data);
}

void tried_again(cl_context c, cl_command_queue q) {
    cl_mem m = SHARED(c);
    if (ACQUIRE(q, 1, &m) != CL_SUCCESS && ACQUIRE(q, 1, &m) != CL_SUCCESS) return;
    RELEASE(q, 1, &m);
}

void after_a_fence(cl_context c, cl_command_queue q, cl_GLsync fence, int *data) {
    cl_mem m = SHARED(c);
    cl_event drawn = clCreateEventFromGLsyncKHR(c, fence, NULL); // want gap
    clEnqueueAcquireGLObjects(q, 1, &m, 1, &drawn, NULL);
    WRITE(q, m, CL_TRUE, data);
    RELEASE(q, 1, &m);
}

void a_fence_is_no_acquire(cl_context c, cl_command_queue q, cl_GLsync fence, int *data) {
    cl_mem m = SHARED(c);
    cl_event drawn = clCreateEventFromGLsyncKHR(c, fence, NULL);
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, BYTES, data, 1, &drawn, NULL); // want gl-sharing
}

void nested(cl_context c, cl_command_queue q) {
    cl_mem m = SHARED(c);
    ACQUIRE(q, 1, &m);
    ACQUIRE(q, 1, &m); // want gl-sharing "acquired from OpenGL again"
    RELEASE(q, 1, &m);
    RELEASE(q, 1, &m);
}

cl_mem visible;
void begin_frame(void);

void other_file_may_acquire(cl_context c, cl_command_queue q) {
    cl_kernel k = kernel_named(c, "fill");
    visible = SHARED(c);
    SET(k, 0, visible);
    begin_frame();
    LAUNCH(q, k); // want gl-sharing "assumes unchanged"
}
