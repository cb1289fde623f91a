/* Programs that go where the watch may not follow. It must follow them, or say that it did not. */
#include "watch.h"

static void write_after_unmap(size_t bytes) {
    cl_mem memory = buffer(bytes, NULL);
    char *view = map(memory, CL_MAP_WRITE, bytes);
    unmap(memory, view);
    view[1] = 1; // want forked use-after-unmap, want many_calls use-after-unmap
    need(clReleaseMemObject(memory));
}

static void forked(void) {
    cl_uint platforms;
    if (arguments[0]) need(clGetPlatformIDs(0, NULL, &platforms));
    if (fork() == 0) {
        start();
        write_after_unmap(4096);
        return;
    }
    int ending;
    wait(&ending);
    exit(ending != 0);
}

static void many_calls(void) {
    start();
    for (int i = 0; i < 150000; i++) need(clFinish(queue));
    write_after_unmap(4096);
}

static void big_map(void) {
    start();
    write_after_unmap((size_t)1100 << 20);
}

#define EXTENSION(name) ((name##_fn)clGetExtensionFunctionAddressForPlatform(platform, #name))

/* Only a command buffer fills the buffer that is read. */
static void command_buffer(void) {
    start();
    cl_kernel kernel = build("kernel void ones(global int *out) { out[get_global_id(0)] = 1; }", "ones");
    cl_mem out = buffer(4 * sizeof(cl_int), NULL);
    set(kernel, 0, out);
    cl_command_buffer_khr commands = EXTENSION(clCreateCommandBufferKHR)(1, &queue, NULL, &status);
    need(status);
    need(EXTENSION(clCommandNDRangeKernelKHR)(commands, NULL, NULL, kernel, 1, NULL, &(size_t){4}, NULL, 0, NULL, NULL, NULL));
    need(EXTENSION(clFinalizeCommandBufferKHR)(commands));
    for (int round = 0; round < 3; round++) {
        cl_event done;
        need(EXTENSION(clEnqueueCommandBufferKHR)(0, NULL, commands, 0, NULL, &done));
        need(clWaitForEvents(1, &done));
        need(clReleaseEvent(done));
        print_ints(out, 4);
    }
}

int main(int argc, char **argv) {
    const struct test_case cases[] = {CASE(forked), CASE(many_calls), CASE(big_map), CASE(command_buffer)};
    return run_case(argv, cases, COUNT(cases));
}
