/* What the watched programs share. Each takes the name of a case, and perhaps arguments for it.

   Comments tell the tests what to expect on a line: "want CASE RULE" is a finding, "want CASE RULE in KERNEL" is
   a finding in a kernel, and "launched CASE" is that finding's note. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static _Thread_local cl_int status;
static char **arguments;

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CASE(name) {#name, name}

struct test_case {
    const char *name;
    void (*run)(void);
};

static int run_case(char **argv, const struct test_case *cases, size_t count) {
    for (size_t i = 0; argv[1] && i < count; i++) {
        if (strcmp(argv[1], cases[i].name) == 0) {
            arguments = argv + 2;
            cases[i].run();
            return 0;
        }
    }
    fputs("no such case\n", stderr);
    return 3;
}

#define need(call) need_at(call, __FILE__, __LINE__)

static void need_at(cl_int code, const char *file, int line) {
    if (code != CL_SUCCESS) {
        fprintf(stderr, "%s:%d: status %d\n", file, line, code);
        exit(3);
    }
}

static void start_with(cl_command_queue_properties properties) {
    need(clGetPlatformIDs(1, &platform, NULL));
    need(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    need(status);
    queue = clCreateCommandQueue(context, device, properties, &status);
    need(status);
}

static void start(void) { start_with(0); }

static cl_kernel kernel_of(cl_program program, const char *name) {
    cl_kernel kernel = clCreateKernel(program, name, &status);
    need(status);
    return kernel;
}

static cl_program build_program(const char *text, const char *options) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &status);
    need(status);
    need(clBuildProgram(program, 1, &device, options, NULL, NULL));
    return program;
}

static cl_kernel build(const char *text, const char *name) {
    cl_program program = build_program(text, NULL);
    cl_kernel kernel = kernel_of(program, name);
    need(clReleaseProgram(program));
    return kernel;
}

static cl_mem buffer(size_t bytes, void *content) {
    cl_mem made = clCreateBuffer(context, content ? CL_MEM_COPY_HOST_PTR : 0, bytes, content, &status);
    need(status);
    return made;
}

/* Returns count ints of a new buffer of zeroes. An overrun that is not checked stays in that buffer, and does no harm. */
static cl_mem sub_buffer(size_t count) {
    static cl_int zeroes[2048];
    cl_mem parent = buffer(sizeof zeroes, zeroes);
    cl_buffer_region region = {4096, count * sizeof(cl_int)};
    cl_mem made = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    need(status);
    need(clReleaseMemObject(parent));
    return made;
}

static void *map(cl_mem memory, cl_map_flags flags, size_t bytes) {
    void *view = clEnqueueMapBuffer(queue, memory, CL_TRUE, flags, 0, bytes, 0, NULL, NULL, &status);
    need(status);
    return view;
}

static void unmap(cl_mem memory, void *view) {
    need(clEnqueueUnmapMemObject(queue, memory, view, 0, NULL, NULL));
    need(clFinish(queue));
}

/* These are macros so that the call lies on the line of the case. */
#define set(kernel, index, value) need(clSetKernelArg(kernel, index, sizeof(value), &(value)))
#define launch(kernel, global, local) \
    need(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){global}, &(size_t){local}, 0, NULL, NULL))

static void print_ints(cl_mem memory, size_t count) {
    cl_int values[64];
    need(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, count * sizeof *values, values, 0, NULL, NULL));
    for (size_t i = 0; i < count; i++) printf("%d%c", values[i], i + 1 < count ? ' ' : '\n');
}

static void say(const char *line) {
    puts(line);
    fflush(stdout);
}
