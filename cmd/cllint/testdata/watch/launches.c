/* Correct programs that print what would differ if a kernel's twin showed. */
#include "watch.h"

static const char *step_text = "kernel void step_up(global int *v, int by) { v[get_global_id(0)] = 10 * v[get_global_id(0)] + by; }";
static cl_kernel step;
static cl_mem values;

static void start_steps(cl_command_queue_properties properties) {
    cl_int zeroes[4] = {0};
    start_with(properties);
    step = build(step_text, "step_up");
    values = buffer(sizeof zeroes, zeroes);
    set(step, 0, values);
}

/* Appends a digit to each value, so the values show the order of the launches. */
static void append(cl_int digit, cl_event after, cl_event *done) {
    set(step, 1, digit);
    need(clEnqueueNDRangeKernel(queue, step, 1, NULL, &(size_t){4}, NULL, after != NULL, after ? &after : NULL, done));
}

static cl_int state_of(cl_event event) {
    cl_int state;
    need(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    return state;
}

static void steps(void) {
    start_steps(0);
    for (int digit = 1; digit <= atoi(arguments[0]); digit++) append(digit, NULL, NULL);
    print_ints(values, 4);
}

static void kernel_printf(void) {
    start();
    cl_kernel kernel = build("kernel void speak(int n) { printf(\"%s %d %v2hld\\n\", \"launch\", n, (int2)(n, 2)); }", "speak");
    for (cl_int n = 0; n < 2; n++) {
        set(kernel, 0, n);
        launch(kernel, 1, 1);
        need(clFinish(queue));
    }
}

static void queries(void) {
    char text[1024];
    cl_uint count;
    cl_ulong bytes;
    cl_program program;
    start_steps(0);
    append(1, NULL, NULL);
    need(clFinish(queue));
    need(clGetKernelInfo(step, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
    printf("arguments: %u\n", count);
    need(clGetKernelInfo(step, CL_KERNEL_REFERENCE_COUNT, sizeof count, &count, NULL));
    printf("references: %u\n", count);
    need(clGetKernelWorkGroupInfo(step, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, NULL));
    printf("local memory: %lu\n", bytes);
    need(clGetKernelInfo(step, CL_KERNEL_FUNCTION_NAME, sizeof text, text, NULL));
    puts(text);
    need(clGetKernelInfo(step, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
    need(clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof text, text, NULL));
    puts(text);
    need(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL));
    puts(text);
    need(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof text, text, NULL));
    printf("options: '%s'\n", text);
}

static void profiling(void) {
    start_steps(CL_QUEUE_PROFILING_ENABLE);
    for (int digit = 1; digit <= 2; digit++) {
        cl_event done;
        cl_command_type type;
        cl_ulong began, ended;
        append(digit, NULL, &done);
        need(clWaitForEvents(1, &done));
        need(clGetEventInfo(done, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
        need(clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_START, sizeof began, &began, NULL));
        need(clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof ended, &ended, NULL));
        printf("a launch: %d, timed: %d\n", type == CL_COMMAND_NDRANGE_KERNEL, 0 < began && began <= ended);
        need(clReleaseEvent(done));
    }
    print_ints(values, 4);
}

/* A launch overtakes two that wait. The program would hang if the watch put the three in order. */
static void out_of_order(void) {
    cl_event first, second, overtaking;
    start_steps(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_event gate = clCreateUserEvent(context, &status);
    need(status);
    append(1, gate, &first);
    append(2, first, &second);
    cl_mem other = buffer(4 * sizeof(cl_int), (cl_int[4]){0});
    set(step, 0, other);
    append(3, NULL, &overtaking);
    need(clWaitForEvents(1, &overtaking));
    need(clSetUserEventStatus(gate, CL_COMPLETE));
    need(clWaitForEvents(1, &second));
    print_ints(values, 4);
    print_ints(other, 4);
    need(clReleaseEvent(first));
    need(clReleaseEvent(second));
    need(clReleaseEvent(overtaking));
    need(clReleaseMemObject(other));
}

/* The program would hang if the watch waited for a launch where it is enqueued. */
static void gated(void) {
    cl_event done;
    start_steps(0);
    cl_event gate = clCreateUserEvent(context, &status);
    need(status);
    append(1, gate, &done);
    append(2, NULL, NULL);
    need(clFlush(queue));
    printf("complete before its gate: %d\n", state_of(done) == CL_COMPLETE);
    need(clSetUserEventStatus(gate, CL_COMPLETE));
    print_ints(values, 4);
}

static void launch_and_print(cl_kernel kernel, size_t count) {
    cl_mem out = buffer(count * sizeof(cl_int), NULL);
    set(kernel, 0, out);
    launch(kernel, 1, 1);
    print_ints(out, count);
    need(clReleaseMemObject(out));
    need(clReleaseKernel(kernel));
}

/* Both kernels are launched when the header that they were built with is gone. */
static void rewritten_header(void) {
    cl_kernel kernels[2];
    start();
    for (size_t i = 0; i < COUNT(kernels); i++) {
        FILE *header = fopen("value.h", "w");
        fprintf(header, "#define VALUE %zu\n", i + 1);
        fclose(header);
        cl_program program = build_program("#include \"value.h\"\nkernel void value(global int *out) { *out = VALUE; }", "-I .");
        kernels[i] = kernel_of(program, "value");
        need(clReleaseProgram(program));
    }
    unlink("value.h");
    for (size_t i = 0; i < COUNT(kernels); i++) launch_and_print(kernels[i], 1);
}

static void driver_macros(void) {
    const char *text =
        "kernel void macros(global int *out) {\n"
        "    out[0] = __OPENCL_VERSION__;\n"
        "    out[1] = __OPENCL_C_VERSION__;\n"
        "    out[2] = 0;\n"
        "#ifdef cl_khr_fp64\n"
        "    out[2] += 1;\n"
        "#endif\n"
        "#ifdef cl_khr_fp16\n"
        "    out[2] += 10;\n"
        "#endif\n"
        "#ifdef __clang__\n"
        "    out[2] += 100;\n"
        "#endif\n"
        "}\n";
    start();
    launch_and_print(build(text, "macros"), 3);
}

static void handled_probes(void) {
    cl_device_id accelerator;
    cl_uint warp;
    start();
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &accelerator, NULL) != CL_SUCCESS) puts("no accelerator");
    if (clGetDeviceInfo(device, CL_DEVICE_WARP_SIZE_NV, sizeof warp, &warp, NULL) != CL_SUCCESS) puts("no warps");
    need(clFinish(queue));
}

int main(int argc, char **argv) {
    const struct test_case cases[] = {
        CASE(steps), CASE(kernel_printf), CASE(queries), CASE(profiling), CASE(out_of_order), CASE(gated),
        CASE(rewritten_header), CASE(driver_macros), CASE(handled_probes),
    };
    return run_case(argv, cases, COUNT(cases));
}
