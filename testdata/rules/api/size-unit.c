#include <CL/cl.h>
#include <stdlib.h>

void pointer_size(cl_context ctx, cl_command_queue q, cl_mem data, float *values, double *wide, size_t n) {
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, sizeof(values), values, 0, NULL, NULL); // want size-unit "warning: the size of 'values' is the 8 bytes of the pointer"
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, n * sizeof(float *), values, 0, NULL, NULL); // want size-unit
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, n * sizeof(wide), wide, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, sizeof(*values), values, 0, NULL, NULL);
    clCreateBuffer(ctx, CL_MEM_READ_WRITE, sizeof(values), NULL, NULL); // want size-unit
    clCreateBuffer(ctx, CL_MEM_READ_WRITE, n * sizeof(void *), NULL, NULL);
}

void counts(cl_command_queue q, cl_mem data, size_t n) {
    float *values = calloc(n, sizeof(float));
    char *text = calloc(n, 1);
    int four[4] = {0}, table[64] = {0};
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, n, values, 0, NULL, NULL); // want size-unit "'n' is a number of elements"
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, 64, table, 0, NULL, NULL); // want size-unit "multiply it by sizeof *table"
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, n, text, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, 4, four, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, 16 * 4, table, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, 16 * sizeof(int), table, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, sizeof table / 4, table, 0, NULL, NULL);
}

void one_cause(cl_context ctx, cl_command_queue q, size_t n) {
    float *values = calloc(n, sizeof(float));
    cl_mem data = clCreateBuffer(ctx, CL_MEM_COPY_HOST_PTR, n, values, NULL); // want size-unit
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, n * sizeof(float), values, 0, NULL, NULL);
}

void offsets(cl_command_queue q, cl_mem data) {
    float values[64] = {0};
    clEnqueueWriteBuffer(q, data, CL_TRUE, 32 * sizeof(float), 32 * sizeof(float), values + 32, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 32, 32 * sizeof(float), values + 32, 0, NULL, NULL); // want size-unit "is an index of elements"
}

void address_of_pointer(cl_command_queue q, cl_mem data, float *values, void *shared) {
    float array[16];
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, sizeof array, &array, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, sizeof shared, &shared, 0, NULL, NULL);
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, 16 * sizeof(float), &values, 0, NULL, NULL); // want size-unit "error: '&values' is the address of the pointer"
}

void other_type(cl_command_queue q, cl_mem data, size_t n) {
    double *values = calloc(n, sizeof(double));
    cl_float4 *points = calloc(n, sizeof(cl_float4));
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, 4 * n * sizeof(float), points, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, data, CL_TRUE, 0, n * sizeof(float), values, 0, NULL, NULL); // want size-unit "as for float, but 'values' holds double"
}

void size_of_a_variable(cl_context ctx, cl_command_queue q, cl_mem data) {
    int n = 64, first, values[64];
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, sizeof first, &first, 0, NULL, NULL);
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, sizeof values[0], values, 0, NULL, NULL);
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, sizeof(int), values, 0, NULL, NULL);
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, sizeof(n), values, 0, NULL, NULL); // want size-unit "the size of 'n' is the 4 bytes of an int"
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, sizeof(data), values, 0, NULL, NULL); // want size-unit "of a cl_mem"
    clCreateBuffer(ctx, 0, sizeof(n * sizeof(int)), NULL, NULL); // want size-unit
}

void divided(cl_context ctx, size_t bytes) {
    clCreateBuffer(ctx, 0, bytes / sizeof(int) * sizeof(float), NULL, NULL);
    clCreateBuffer(ctx, 0, bytes / sizeof(int), NULL, NULL); // want size-unit "is a number of elements"
}

void in_loops(cl_context ctx, cl_command_queue q, cl_mem other) {
    enum { COUNT = 64, PIECE = 64 };
    void *values = calloc(COUNT, sizeof(float));
    cl_mem data = clCreateBuffer(ctx, 0, COUNT * sizeof(float), NULL, NULL);
    for (int i = 0; i < 4; i++) {
        clEnqueueWriteBuffer(q, other, CL_TRUE, i * PIECE, PIECE, values, 0, NULL, NULL);
        clEnqueueWriteBuffer(q, data, CL_TRUE, 0, COUNT, values, 0, NULL, NULL); // want size-unit "each float has 4"
    }
}

void quarters(cl_context context, cl_command_queue queue) {
    float host[64] = {0};
    cl_mem buffer = clCreateBuffer(context, 0, sizeof host, NULL, NULL);
    for (int i = 0; i < 4; i++) clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 64 * i, 64, host + 16 * i, 0, NULL, NULL);
}

void indices_as_offsets(cl_context ctx, cl_command_queue q, size_t n, float v, size_t start) {
    cl_mem m = clCreateBuffer(ctx, 0, n * sizeof(float), NULL, NULL);
    cl_mem packed = clCreateBuffer(ctx, 0, 3 + n * sizeof(float), NULL, NULL);
    clEnqueueWriteBuffer(q, m, CL_TRUE, (n - 1) * 4, sizeof v, &v, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, m, CL_TRUE, start, sizeof v, &v, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, m, CL_TRUE, 8, sizeof v, &v, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, packed, CL_TRUE, 3, sizeof v, &v, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, m, CL_TRUE, 3, sizeof v, &v, 0, NULL, NULL);     // want size-unit "is an index of elements"
    clEnqueueWriteBuffer(q, m, CL_TRUE, n - 1, sizeof v, &v, 0, NULL, NULL); // want size-unit "is an index of elements"
}

void width_of_a_rectangle(cl_command_queue q, cl_mem m, size_t w, const float *data) {
    size_t zero[3] = {0}, bytes[3] = {w * sizeof(float), 8, 1}, elements[3] = {w, 8, 1};
    clEnqueueWriteBufferRect(q, m, CL_TRUE, zero, zero, bytes, w * sizeof(float), 0, 0, 0, data, 0, NULL, NULL);
    clEnqueueWriteBufferRect(q, m, CL_TRUE, zero, zero, elements, w * sizeof(float), 0, 0, 0, data, 0, NULL, NULL); // want size-unit "the width of 'elements'"
}
