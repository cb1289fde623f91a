#include "../host.h"

struct grid { size_t global[3], origin[3]; cl_event done; cl_int status; cl_mem input; int pattern; char options[32]; };

static struct grid *stale(cl_command_queue q, cl_mem m) {
    struct grid *g = clEnqueueMapBuffer(q, m, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, sizeof *g, NO_EVENTS, NULL);
    UNMAP(q, m, g);
    return g;
}

void size(cl_command_queue q, cl_mem m, cl_kernel k) {
    clEnqueueNDRangeKernel(q, k, 1, NULL, stale(q, m)->global, NULL, NO_EVENTS); // want use-after-unmap "is read after it was unmapped"
}

void region(cl_command_queue q, cl_mem m, cl_mem a, cl_mem b) {
    size_t zero[3] = {0};
    struct grid *g = stale(q, m);
    clEnqueueCopyImage(q, a, b, zero, zero, g->global, NO_EVENTS); // want use-after-unmap "'g->global' is read"
}

void wait_list(cl_command_queue q, cl_mem m) {
    struct grid *g = stale(q, m);
    clWaitForEvents(1, &g->done); // want use-after-unmap "is read"
}

void empty_wait_list(cl_command_queue q, cl_mem m) {
    struct grid *g = stale(q, m);
    clEnqueueMarkerWithWaitList(q, 0, &g->done, NULL); // want list-count
}

void event_output(cl_command_queue q, cl_mem m) {
    struct grid *g = stale(q, m);
    clEnqueueMarkerWithWaitList(q, 0, NULL, &g->done); // want use-after-unmap "is written"
}

void status_output(cl_context c, cl_command_queue q, cl_mem m) {
    struct grid *g = stale(q, m);
    clCreateUserEvent(c, &g->status); // want use-after-unmap "is written"
}

void answer(cl_command_queue q, cl_mem m) {
    struct grid *g = stale(q, m);
    clGetMemObjectInfo(m, CL_MEM_SIZE, sizeof(size_t), g->global, NULL); // want use-after-unmap "is written"
}

void pattern(cl_command_queue q, cl_mem m, cl_mem to) {
    struct grid *g = stale(q, m);
    clEnqueueFillBuffer(q, to, &g->pattern, sizeof(int), 0, BYTES, NO_EVENTS); // want use-after-unmap "is read"
}

void options(cl_command_queue q, cl_mem m, cl_program p) {
    struct grid *g = stale(q, m);
    clBuildProgram(p, 0, NULL, g->options, NULL, NULL); // want use-after-unmap "is read"
}

void source(cl_context c, cl_command_queue q, cl_mem m) {
    const char *texts[] = {"// first", stale(q, m)->options};
    clCreateProgramWithSource(c, 2, texts, NULL, NULL); // want use-after-unmap "is read"
}

void properties(cl_context c, cl_device_id d, cl_command_queue q, cl_mem m) {
    clCreateCommandQueueWithProperties(c, d, (cl_queue_properties *)stale(q, m), NULL); // want use-after-unmap "is read"
}

void binaries(cl_command_queue q, cl_mem m, cl_program p) {
    unsigned char *to = (unsigned char *)stale(q, m);
    clGetProgramInfo(p, CL_PROGRAM_BINARIES, sizeof to, &to, NULL); // want use-after-unmap "is written"
}

void under_a_buffer(cl_context c, cl_command_queue q, cl_mem m) {
    struct grid *g = stale(q, m);
    clReleaseMemObject(OVER(c, g, sizeof *g)); // want use-after-unmap "is handed on"
}

void while_mapped(cl_command_queue q, cl_mem m, cl_kernel k) {
    struct grid *g = clEnqueueMapBuffer(q, m, CL_TRUE, CL_MAP_READ, 0, sizeof *g, NO_EVENTS, NULL);
    clEnqueueNDRangeKernel(q, k, 1, NULL, g->global, NULL, NO_EVENTS);
    UNMAP(q, m, g);
}

void size_on_its_way(cl_command_queue q, cl_mem count, cl_kernel k) {
    size_t n;
    clEnqueueReadBuffer(q, count, CL_FALSE, 0, sizeof n, &n, NO_EVENTS);
    clEnqueueNDRangeKernel(q, k, 1, NULL, &n, NULL, NO_EVENTS); // want pending-transfer "may still be filling it"
    clFinish(q);
}

void a_blocking_call_reads_before_it_waits(cl_command_queue q, cl_mem m, cl_mem image, void *pixels) {
    size_t zero[3] = {0}, box[3];
    clEnqueueReadBuffer(q, m, CL_FALSE, 0, sizeof box, box, NO_EVENTS);
    clEnqueueReadImage(q, image, CL_TRUE, zero, box, 0, 0, pixels, NO_EVENTS); // want pending-transfer "'box' is read"
}

void answer_over_a_source(cl_command_queue q, cl_mem m) {
    size_t n = 4;
    clEnqueueWriteBuffer(q, m, CL_FALSE, 0, sizeof n, &n, NO_EVENTS);
    clGetMemObjectInfo(m, CL_MEM_SIZE, sizeof n, &n, NULL); // want pending-transfer "may still be reading it"
    clFinish(q);
}

void size_is_also_a_source(cl_command_queue q, cl_mem m, cl_kernel k) {
    size_t n = 4;
    clEnqueueWriteBuffer(q, m, CL_FALSE, 0, sizeof n, &n, NO_EVENTS);
    clEnqueueNDRangeKernel(q, k, 1, NULL, &n, NULL, NO_EVENTS);
    clFinish(q);
}

void beside_the_transfer(cl_command_queue q, cl_mem m, struct grid *g, cl_kernel k) {
    clEnqueueReadBuffer(q, m, CL_FALSE, 0, sizeof g->origin, g->origin, 0, NULL, &g->done);
    clEnqueueNDRangeKernel(q, k, 3, NULL, g->global, NULL, 1, &g->done, NULL);
    clWaitForEvents(1, &g->done);
}

void status_after_the_wait(cl_command_queue q, cl_mem m, cl_mem other) {
    cl_int status = 0;
    clEnqueueWriteBuffer(q, m, CL_FALSE, 0, sizeof status, &status, NO_EVENTS);
    UNMAP(q, other, clEnqueueMapBuffer(q, other, CL_TRUE, CL_MAP_READ, 0, BYTES, NO_EVENTS, &status));
    clFinish(q);
}
