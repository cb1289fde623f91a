/* One fault in each function. The argument names the function to run. */
#include "session.h"
#include <unistd.h>

static const char *text = "__kernel void twice(__global int *v) {\n"
                          "    v[get_global_id(0)] *= 2;\n" // want overrun kernel-bounds
                          "}\n";
static int numbers[64];

static int *map(cl_mem memory, cl_bool blocking, cl_map_flags flags) {
    return clEnqueueMapBuffer(queue, memory, blocking, flags, 0, sizeof numbers, 0, NULL, NULL, NULL); // want lost lost-map-pointer
}

static void launch(cl_kernel kernel, cl_mem memory, size_t items) {
    clSetKernelArg(kernel, 0, sizeof memory, &memory);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}

static void stale(cl_mem memory) {
    int *view = map(memory, CL_TRUE, CL_MAP_READ);
    clEnqueueUnmapMemObject(queue, memory, view, 0, NULL, NULL);
    printf("%d\n", view[3]); // want stale use-after-unmap
}

static void stale_in_system_call(cl_mem memory) {
    int *view = map(memory, CL_TRUE, CL_MAP_READ);
    clEnqueueUnmapMemObject(queue, memory, view, 0, NULL, NULL);
    need(write(1, view, 4) != 4); // want stale_in_system_call use-after-unmap
}

static void read_only(cl_mem memory) {
    int *view = map(memory, CL_TRUE, CL_MAP_READ);
    view[0] = 1; // want read_only map-access
    clEnqueueUnmapMemObject(queue, memory, view, 0, NULL, NULL);
}

static void early(cl_mem memory) {
    int *view = map(memory, CL_FALSE, CL_MAP_READ);
    printf("%d\n", view[0]); // want early pending-transfer
    clFinish(queue);
    clEnqueueUnmapMemObject(queue, memory, view, 0, NULL, NULL);
}

static void lost(cl_mem memory) {
    map(memory, CL_TRUE, CL_MAP_WRITE);
    *(volatile int *)NULL = 1;
}

static void freed(cl_mem memory) {
    int *source = calloc(1, sizeof numbers);
    clEnqueueWriteBuffer(queue, memory, CL_FALSE, 0, sizeof numbers, source, 0, NULL, NULL);
    free(source); // want freed pending-transfer
}

static void changed(cl_mem memory) {
    clEnqueueWriteBuffer(queue, memory, CL_FALSE, 0, sizeof numbers, numbers, 0, NULL, NULL);
    numbers[5]++;
    clFinish(queue); // want changed pending-transfer
}

static void short_array(cl_mem memory) {
    int few[4] = {0};
    clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, sizeof numbers, few, 0, NULL, NULL); // want short_array host-size
}

static void leaked(cl_mem memory) {
    for (int i = 0; i < 3; i++) {
        cl_event marker;
        clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker); // want leaked leak
    }
    clReleaseContext(context);
}

static void refused(cl_mem memory) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    need(clBuildProgram(program, 0, NULL, "-no-such-option", NULL, NULL)); // want refused call-failed
}

static void unbuildable(cl_mem memory) {
    const char *bad = "__kernel void k(__global int *v) { __local int *p = v; }"; // want unbuildable kernel-compile
    cl_program program = clCreateProgramWithSource(context, 1, &bad, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL); // want unbuildable unchecked-error
    clReleaseKernel(clCreateKernel(program, "k", NULL));
}

static void asked(cl_mem memory) {
    size_t bytes;
    cl_context none = clCreateContext(NULL, 0, &device, NULL, NULL, NULL); // want asked list-count // want asked unchecked-error
    clGetContextInfo(none, CL_CONTEXT_DEVICES, 0, NULL, &bytes);
}

static void overrun(cl_mem memory) { launch(build(text, "twice"), memory, 65); }

static void wild(cl_mem memory) {
    launch(build("__kernel void wild(__global int *v) { v[1L << 44] = 1; }", "wild"), memory, 1); // want wild kernel-bounds
}

static void hang(cl_mem memory) {
    cl_event never = clCreateUserEvent(context, NULL);
    clWaitForEvents(1, &never); // want hang event-deadlock
}

#define CASE(name) if (strcmp(argv[1], #name) == 0) name(memory);

int main(int argc, char **argv) {
    start();
    cl_mem memory = buffer(sizeof numbers, numbers);
    CASE(stale) CASE(stale_in_system_call) CASE(read_only) CASE(early) CASE(lost) CASE(freed) CASE(changed)
    CASE(short_array) CASE(leaked) CASE(refused) CASE(unbuildable) CASE(asked) CASE(overrun) CASE(wild) CASE(hang)
    need(clFinish(queue));
    return 0;
}
