#include <CL/cl.h>

static const char *source =
    "typedef struct { char tag; long id; } entry;\n"
    "typedef struct { float mass, charge; } body;\n"
    "typedef struct { float3 at; int id; float pad[3]; } marker;\n"
    "__kernel void bodies(__global body *p) { p[0].mass++; }\n"
    "__kernel void markers(__global marker *p) { p[0].id++; }\n"
    "__kernel void floats(__global float *p) { p[0] += 1; }\n"
    "__kernel void quads(__global float4 *p) { p[0] += 1; }\n"
    "__kernel void triples(__global float3 *p) { p[0] += 1; }\n"
    "__kernel void entries(__global entry *p) { p[0].id++; }\n"
    "__kernel void bytes(__global uchar *p) { p[0]++; }\n"
    "__kernel void fill(__global long *p) { p[0] = 1; }\n";

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

static void launch(cl_command_queue queue, cl_kernel kernel) {
    size_t one = 1;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL);
}

static void apply(cl_context context, cl_command_queue queue, const char *name, cl_mem buffer) {
    cl_kernel kernel = make(context, name);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    launch(queue, kernel);
}

#define APPLY(name, data) apply(context, queue, name, clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof data, data, NULL))

void run(cl_context context, cl_command_queue queue) {
    double doubles[4] = {0};
    float floats[8] = {0}, packed[9] = {0};
    int ints[4] = {1, 2, 3, 4}, zeroes[4] = {0};
    unsigned char raw[32] = {0};
    cl_float3 padded[4] = {0};
    struct point { float x, y, z; } points[4] = {0};
    struct narrow { char tag; int id; } narrow[4] = {0};
    struct wide { char tag; cl_long id; } wide[4] = {0};
    struct { float charge, mass; } swapped[4] = {0};
    struct { float mass, charge, spin, age; } longer[4] = {0};
    struct { float x, y; } pairs[4] = {0};
    struct { float at[3]; int pad; int id; int pad2[3]; } markers[4] = {0};

    APPLY("floats", doubles); // want element-type "each number has 8 bytes on the host and 4 on the device"
    APPLY("floats", ints);    // want element-type "different bits"
    APPLY("triples", points); // want element-type "12 bytes on the host and 16 on the device"
    APPLY("triples", packed); // want element-type "packed triples"
    APPLY("entries", narrow); // want element-type "'id' is at offset 4 on the host and 8 on the device"
    APPLY("bodies", swapped); // want element-type "'mass' is at offset 4 on the host and 0 on the device"
    APPLY("bodies", longer);  // want element-type "16 bytes on the host and 8 on the device"

    APPLY("bodies", pairs);
    APPLY("markers", markers);
    APPLY("floats", zeroes);
    APPLY("quads", floats);
    APPLY("floats", points);
    APPLY("triples", padded);
    APPLY("entries", wide);
    APPLY("entries", raw);
    APPLY("bytes", doubles);

    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof ints, NULL, NULL);
    apply(context, queue, "fill", out);
    clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof ints, ints, 0, NULL, NULL); // want element-type "'out' holds int for the host, but long"
}

void either_type(cl_context context, cl_command_queue queue, int wide) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    if (wide)
        clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 64, (const cl_long[8]){1}, 0, NULL, NULL);
    else
        clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 64, (const float[16]){1}, 0, NULL, NULL);
    if (wide)
        apply(context, queue, "fill", buffer);
    else
        apply(context, queue, "floats", buffer);
}
