#include <CL/cl.h>
#include <stdlib.h>

static const char *source =
    "kernel void unguarded(global float *out, int n) {\n"
    "    out[get_global_id(0)] = n;\n" // want kernel-bounds "error: work-item 1000 writes 'out[1000]', but 'buffer' holds 1000 floats"
    "}\n"
    "kernel void guarded(global float *out, int n) {\n"
    "    if (get_global_id(0) < n) out[get_global_id(0)] = n;\n"
    "}\n"
    "kernel void ahead(global float *out, int n) {\n"
    "    out[get_global_id(0) + 1] = n;\n" // want kernel-bounds "a size that is not known"
    "}\n"
    "kernel void unrelated(global float *out, int n) {\n"
    "    out[get_global_id(0) + n] = n;\n"
    "}\n"
    "kernel void staged(global float *out, int n) {\n"
    "    local float tile[64];\n"
    "    tile[get_local_id(0)] = n;\n" // want kernel-bounds "warning: work-item 64 writes 'tile[64]'"
    "    out[get_global_id(0)] = tile[get_local_id(0)];\n"
    "}\n"
    "kernel void exact(global float *out, int n) {\n"
    "    out[get_global_id(0)] = n;\n"
    "}\n"
    "kernel void by_int(global float *out, int n) {\n"
    "    out[(int)get_global_id(0)] = n;\n"
    "}\n"
    "kernel void halo(global float *out, int radius) {\n"
    "    local float tile[64 + 2048];\n"
    "    int l = get_local_id(0);\n"
    "    tile[l] = l;\n"
    "    if (l < radius) tile[64 + l] = l;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    out[l] = tile[l + radius];\n" // want uninit-local "warning: "
    "}\n"
    "kernel void chunked(global float *out, int n) {\n"
    "    vstore4((float4)(n), get_global_id(0), out);\n" // want kernel-bounds "when n = 37"
    "}\n"
    "kernel void padded(global float *out, int n) {\n"
    "    vstore4((float4)(n), get_global_id(0), out);\n"
    "}\n";

size_t elsewhere(void);

static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void run(const char *name, size_t length, int n, const size_t *offset, size_t global, const size_t *local) {
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, length * sizeof(float), NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    clSetKernelArg(kernel, 1, sizeof n, &n);
    clEnqueueNDRangeKernel(queue, kernel, 1, offset, &global, local, 0, NULL, NULL); // want work-coverage "when n = 1000"
}

int main(int argc, char **argv) {
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);

    int n = atoi(argv[1]);
    size_t local = 64, unknown = elsewhere();
    run("unguarded", n, n, NULL, (n + local - 1) / local * local, &local);
    run("guarded", n, n, NULL, (n + local - 1) / local * local, &local);
    run("guarded", n, n, NULL, n / local * local, &local);
    run("ahead", unknown, 0, NULL, unknown, NULL);
    run("unrelated", elsewhere(), elsewhere(), NULL, unknown, NULL);
    size_t chosen = 1000 + elsewhere() % 2;
    run("exact", chosen, 0, NULL, chosen, NULL);
    size_t tensor = unknown * unknown * unknown * unknown;
    run("by_int", tensor, 0, NULL, tensor, NULL);
    run("halo", 64, n, NULL, 64, &local);
    run("staged", 1024, 0, NULL, 1024, NULL);
    run("chunked", n, n, NULL, (n + 3) / 4, NULL);
    run("padded", (n + 3) / 4 * 4, n, NULL, (n + 3) / 4, NULL);
    run("padded", n, n, NULL, n / 4, NULL);
    if (n % 4 == 0) run("padded", n, n, NULL, (n + 3) / 4, NULL);
    return 0;
}
