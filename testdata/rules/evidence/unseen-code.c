#include "../host.h"

void fatal(const char *);
void reconfigure(void);
void require_multiple(int, int);
int on_gpu(int), verbose(void);
cl_mem current(void);
size_t shared_size;
static size_t own_size;
static char data[256];

void may_exit(cl_context c, cl_command_queue q) {
    cl_mem b = clCreateBuffer(c, 0, 64, NULL, NULL);
    if (atoi(getenv("N")) > 3) {
        clReleaseMemObject(b);
        fatal("usage");
    }
    clEnqueueWriteBuffer(q, b, CL_TRUE, 0, 64, data, 0, NULL, NULL); // want use-after-release "assumes returns 16: 'fatal' returns"
}

void may_exit_after_a_store(cl_context c) {
    size_t size = 64;
    if (atoi(getenv("N")) > 3) {
        size = 0;
        fatal("usage");
    }
    clCreateBuffer(c, 0, size, NULL, NULL); // want buffer-range "assumes returns 25"
}

// The program goes on after the call, so it expects it to return.
void goes_on(cl_context c, cl_command_queue q) {
    cl_mem b = clCreateBuffer(c, 0, 64, NULL, NULL);
    if (atoi(getenv("N")) > 3) {
        fatal("only a message");
        clReleaseMemObject(b);
    }
    clEnqueueWriteBuffer(q, b, CL_TRUE, 0, 64, data, 0, NULL, NULL); // want use-after-release "error: "
}

// Only the facts that a guess touches are in doubt.
void other_fault(cl_context c, cl_command_queue q) {
    cl_mem a = clCreateBuffer(c, 0, 64, NULL, NULL), b = clCreateBuffer(c, 0, 64, NULL, NULL);
    if (verbose()) {
        clReleaseMemObject(a);
        fatal("usage");
    }
    clEnqueueWriteBuffer(q, b, CL_TRUE, 0, 128, data, 0, NULL, NULL); // want buffer-range "error: "
}

void globals(cl_context c, cl_command_queue q) {
    cl_mem a = clCreateBuffer(c, 0, 64, NULL, NULL), b = clCreateBuffer(c, 0, 64, NULL, NULL);
    shared_size = own_size = 128;
    reconfigure();
    clEnqueueWriteBuffer(q, a, CL_TRUE, 0, shared_size, data, 0, NULL, NULL); // want buffer-range "assumes unchanged 53"
    clEnqueueWriteBuffer(q, b, CL_TRUE, 0, own_size, data, 0, NULL, NULL);    // want buffer-range "error: "
}

void validated(cl_context c, cl_command_queue q, void *out) {
    int n = atoi(getenv("N"));
    require_multiple(n, 64);
    cl_mem b = clCreateBuffer(c, 0, n, NULL, NULL);
    clEnqueueWriteBuffer(q, b, CL_TRUE, 0, (n + 63) / 64 * 64, out, 0, NULL, NULL); // want buffer-range "assumes unvalidated 60"
}

void same_variable(cl_context c) {
    cl_mem b = clCreateBuffer(c, 0, 64, NULL, NULL);
    if (getenv("EARLY")) clReleaseMemObject(b);
    puts("between");
    if (!getenv("EARLY")) clReleaseMemObject(b);
}

void same_object(cl_command_queue q) {
    char *p = clEnqueueMapBuffer(q, current(), CL_TRUE, CL_MAP_WRITE, 0, 4, 0, NULL, NULL, NULL);
    p[0] = 1;
    clEnqueueUnmapMemObject(q, current(), p, 0, NULL, NULL);
}

void may_exit_before_a_second_test(cl_context c, int count) {
    cl_mem b = BUFFER(c);
    if (count > 3) {
        clReleaseMemObject(b);
        fatal("too many");
    }
    if (count > 0)
        clReleaseMemObject(b); // want use-after-release "assumes returns"
}
