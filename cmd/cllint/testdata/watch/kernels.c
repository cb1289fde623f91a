/* Faults in kernels. */
#include "watch.h"

static void last_launch(void) {
    const char *text =
        "kernel void chunk(global int *out, int at) {\n"
        "    out[at + get_global_id(0)] = 1;\n" // want last_launch kernel-bounds in chunk
        "}\n";
    start();
    cl_kernel kernel = build(text, "chunk");
    int count = atoi(arguments[0]);
    cl_mem out = buffer(count * sizeof(cl_int), NULL);
    set(kernel, 0, out);
    for (cl_int at = 0; at < count; at += 10) {
        set(kernel, 1, at);
        launch(kernel, 10, 10); // launched last_launch
    }
    need(clFinish(queue));
}

static void two_kernels(void) {
    char made[400];
    const char *text = made;
    snprintf(made, sizeof made,
             "kernel void one(global float *a) { a[get_global_id(0)] = %d; }\n"
             "kernel void two(global float *b) { b[get_global_id(0)] = %d; }\n", 1, 2);
    start();
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &status); // want two_kernels kernel-bounds in one, want two_kernels kernel-bounds in two
    need(status);
    need(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    cl_kernel one = kernel_of(program, "one"), two = kernel_of(program, "two");
    cl_mem a = buffer(4000, NULL);
    cl_mem b = buffer(4040, NULL);
    set(one, 0, a);
    set(two, 0, b);
    launch(one, 1024, 64); // launched two_kernels
    launch(two, 1024, 64); // launched two_kernels
    need(clFinish(queue));
    need(clReleaseKernel(one));
    need(clReleaseKernel(two));
}

static void two_lines(void) {
    const char *text =
        "kernel void twice(global int *out) {\n"
        "    out[get_global_id(0)] = 2;\n" // want two_lines kernel-bounds in twice
        "}\n";
    start();
    cl_kernel kernel = build(text, "twice");
    cl_mem out = buffer(63 * sizeof(cl_int), NULL);
    set(kernel, 0, out);
    launch(kernel, 64, 8); // launched two_lines
    launch(kernel, 64, 8); // launched two_lines
    need(clFinish(queue));
}

/* The kernel overruns whether or not the macro that the argument names is defined. */
static void any_macro(void) {
    const char *fill =
        "kernel void fill(global float *out) {\n"
        "    out[get_global_id(0)] = ONE;\n" // want any_macro kernel-bounds in fill
        "}\n";
    char text[400];
    snprintf(text, sizeof text, "#ifdef %s\n#define ONE 1\n#else\n#define ONE 1.0f\n#endif\n%s", arguments[0], fill);
    start();
    cl_kernel kernel = build(text, "fill");
    cl_mem out = buffer(4000, NULL);
    set(kernel, 0, out);
    launch(kernel, 1024, 64); // launched any_macro
    need(clFinish(queue));
}

static void driver_macro(void) {
    const char *text =
        "kernel void chosen(global int *out) {\n"
        "#if defined cl_khr_fp64 && !defined __NVCC__\n"
        "    out[get_global_id(0) + 1] = 1;\n" // want driver_macro kernel-bounds in chosen
        "#else\n"
        "    out[get_global_id(0) + 2] = 1;\n"
        "#endif\n"
        "}\n";
    start();
    cl_kernel kernel = build(text, "chosen");
    cl_mem out = buffer(64 * sizeof(cl_int), NULL);
    set(kernel, 0, out);
    launch(kernel, 64, 8); // launched driver_macro
    need(clFinish(queue));
}

static void past_sub_buffer(void) {
    const char *text =
        "kernel void part(global int *out) {\n"
        "    out[get_global_id(0)] = 3;\n" // want past_sub_buffer kernel-bounds in part
        "}\n";
    start();
    cl_kernel kernel = build(text, "part");
    cl_mem out = sub_buffer(63);
    set(kernel, 0, out);
    launch(kernel, 64, 8); // launched past_sub_buffer
    need(clFinish(queue));
}

/* The kernel gets the middle of the allocation. It may reach back to the start, and not past the end. */
static void past_svm(void) {
    const char *text =
        "kernel void halves(global int *middle) {\n"
        "    int i = get_global_id(0);\n"
        "    middle[-1 - i] = 4;\n"
        "    middle[1 + i] = 4;\n" // want past_svm kernel-bounds in halves
        "}\n";
    start();
    cl_kernel kernel = build(text, "halves");
    cl_int *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 128 * sizeof(cl_int), 0);
    need(clSetKernelArgSVMPointer(kernel, 0, shared + 64));
    launch(kernel, 64, 8); // launched past_svm
    need(clFinish(queue));
    clSVMFree(context, shared);
}

static cl_mem image(cl_image_desc description) {
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_mem made = clCreateImage(context, CL_MEM_WRITE_ONLY, &format, &description, NULL, &status);
    need(status);
    return made;
}

static void past_image_2d(void) {
    const char *text =
        "kernel void plane(write_only image2d_t out) {\n"
        "    write_imagef(out, (int2)(get_global_id(0), 0), (float4)(1));\n" // want past_image_2d kernel-bounds in plane
        "}\n";
    start();
    cl_kernel kernel = build(text, "plane");
    cl_mem out = image((cl_image_desc){CL_MEM_OBJECT_IMAGE2D, .image_width = 7, .image_height = 8});
    set(kernel, 0, out);
    launch(kernel, 8, 8); // launched past_image_2d
    need(clFinish(queue));
}

static void past_image_3d(void) {
    const char *text =
        "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n"
        "kernel void volume(write_only image3d_t out) {\n"
        "    write_imagef(out, (int4)(0, 0, get_global_id(0), 0), (float4)(1));\n" // want past_image_3d kernel-bounds in volume
        "}\n";
    start();
    cl_kernel kernel = build(text, "volume");
    cl_mem out = image((cl_image_desc){CL_MEM_OBJECT_IMAGE3D, .image_width = 8, .image_height = 8, .image_depth = 7});
    set(kernel, 0, out);
    launch(kernel, 8, 8); // launched past_image_3d
    need(clFinish(queue));
}

static void misaligned(void) {
    const char *text =
        "kernel void cast(global const float *in, global float4 *out, int skip) {\n"
        "    out[0] = *(global const float4 *)(in + skip);\n" // want misaligned misaligned-access in cast
        "}\n";
    cl_float values[16] = {0};
    start();
    cl_kernel kernel = build(text, "cast");
    cl_mem in = buffer(sizeof values, values);
    cl_mem out = buffer(sizeof(cl_float4), NULL);
    cl_int skip = 1;
    set(kernel, 0, in);
    set(kernel, 1, out);
    set(kernel, 2, skip);
    launch(kernel, 1, 1); // launched misaligned
    need(clFinish(queue));
}

static void late_divergence(void) {
    const char *text =
        "kernel void meet(global int *out, int n) {\n"
        "    if (get_local_id(0) < n) barrier(CLK_LOCAL_MEM_FENCE);\n" // want late_divergence barrier-divergence in meet
        "    out[get_global_id(0)] = n;\n"
        "}\n";
    start();
    cl_kernel kernel = build(text, "meet");
    cl_mem out = buffer(64 * sizeof(cl_int), NULL);
    set(kernel, 0, out);
    for (int round = 1; round <= 6; round++) {
        cl_int n = round == 5 ? 4 : 8;
        set(kernel, 1, n);
        launch(kernel, 64, 8); // launched late_divergence
    }
    need(clFinish(queue));
}

static void second_shape(void) {
    const char *text =
        "kernel void wrap(global int *out) {\n"
        "    out[get_global_id(0) % 64] = get_global_id(0);\n" // want second_shape data-race in wrap
        "}\n";
    start();
    cl_kernel kernel = build(text, "wrap");
    cl_mem out = buffer(64 * sizeof(cl_int), NULL);
    set(kernel, 0, out);
    for (int round = 1; round <= 3; round++) {
        launch(kernel, round < 3 ? 64 : 128, 8); // launched second_shape
    }
    need(clFinish(queue));
}

/* Only the content of a buffer tells the last launch from the others. */
static void late_race(void) {
    const char *text =
        "kernel void scatter(global int *out, global const int *stride) {\n"
        "    out[get_global_id(0) * *stride] = get_global_id(0);\n" // want late_race data-race in scatter
        "}\n";
    start();
    cl_kernel kernel = build(text, "scatter");
    cl_mem out = buffer(64 * sizeof(cl_int), NULL);
    cl_mem stride = buffer(sizeof(cl_int), NULL);
    set(kernel, 0, out);
    set(kernel, 1, stride);
    for (int round = 1; round <= 100; round++) {
        cl_int step = round < 100;
        need(clEnqueueWriteBuffer(queue, stride, CL_TRUE, 0, sizeof step, &step, 0, NULL, NULL));
        launch(kernel, 64, 8); // launched late_race
    }
    need(clFinish(queue));
}

/* One shape more than a line may have checked in depth. */
static void many_shapes(void) {
    const char *text = "kernel void share(global int *out) { out[get_global_id(0)] = 100 / (int)get_num_groups(0); }\n";
    start();
    cl_kernel kernel = build(text, "share");
    cl_mem out = buffer(1025 * sizeof(cl_int), NULL);
    set(kernel, 0, out);
    for (size_t items = 1; items <= 1025; items++) {
        launch(kernel, items, 1);
    }
    need(clFinish(queue));
}

/* A kernel for each check, named after it. None does harm when it runs unchecked. */
static void assorted(void) {
    const char *text =
        "kernel void bad_bounds(global int *out, global int *in) { out[get_global_id(0) + 9] = 1; }\n"
        "kernel void bad_access(global int *out, global int *in) { in[get_global_id(0)] = 1; }\n"
        "kernel void bad_alignment(global int *out, global int *in) { out[get_global_id(0)] = *(global int *)((global char *)in + 1); }\n"
        "kernel void bad_divergence(global int *out, global int *in) { if (get_local_id(0) < in[0] + 4) barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = 1; }\n"
        "kernel void bad_races(global int *out, global int *in) { out[0] = get_global_id(0); }\n"
        "kernel void bad_unset(global int *out, global int *in) { local int t[8]; out[get_global_id(0)] = t[get_local_id(0)]++; }\n";
    const char *names[] = {"bad_bounds", "bad_access", "bad_alignment", "bad_divergence", "bad_races", "bad_unset"};
    cl_int zeroes[8] = {0};
    start();
    cl_program program = build_program(text, NULL);
    cl_mem out = sub_buffer(16);
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof zeroes, zeroes, &status);
    need(status);
    for (size_t i = 0; i < COUNT(names); i++) {
        cl_kernel kernel = kernel_of(program, names[i]);
        set(kernel, 0, out);
        set(kernel, 1, in);
        launch(kernel, 8, 8);
        need(clFinish(queue));
        need(clReleaseKernel(kernel));
    }
}

int main(int argc, char **argv) {
    const struct test_case cases[] = {
        CASE(last_launch), CASE(two_kernels), CASE(two_lines), CASE(any_macro), CASE(driver_macro),
        CASE(past_sub_buffer), CASE(past_svm), CASE(past_image_2d), CASE(past_image_3d), CASE(misaligned),
        CASE(late_divergence), CASE(second_shape), CASE(late_race), CASE(many_shapes), CASE(assorted),
    };
    return run_case(argv, cases, COUNT(cases));
}
