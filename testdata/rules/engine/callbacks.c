#include <CL/cl.h>

void on_idle(void (*callback)(void));
void event_loop(void);
cl_context shared_context(void);

static cl_command_queue queue;
static cl_mem points, scratch;
static float copy[256];

static void draw(void) {
    clEnqueueReadBuffer(queue, points, CL_TRUE, 0, sizeof copy, copy, 0, NULL, NULL); // want buffer-range
    clEnqueueReadBuffer(queue, scratch, CL_TRUE, 0, sizeof copy, copy, 0, NULL, NULL);
}

int main(void) {
    points = clCreateBuffer(shared_context(), CL_MEM_COPY_HOST_PTR, 64 * sizeof(float), copy, NULL);
    scratch = clCreateBuffer(shared_context(), CL_MEM_COPY_HOST_PTR, sizeof copy, copy, NULL);
    on_idle(draw);
    event_loop();
    return 0;
}
