#include <CL/cl.h>
#include <cstdlib>
#include <vector>

void row_table(cl_command_queue q, cl_mem m, int rows, int columns) {
    float **a = (float **)malloc(rows * sizeof(float *));
    for (int i = 0; i < rows; i++) a[i] = (float *)calloc(columns, sizeof(float));
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, rows * columns * sizeof(float), a, 0, NULL, NULL); // want size-unit "'a' holds pointers"
}

cl_mem table_from_outside(cl_context context, double **a, size_t n) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(double) * n * n, a, NULL); // want size-unit "double elements"
}

void nested_vectors(cl_command_queue q, cl_mem m, size_t n) {
    std::vector<std::vector<float>> a(n, std::vector<float>(n));
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, n * n * sizeof(float), a.data(), 0, NULL, NULL); // want size-unit
}

void rows_in_one_block(cl_command_queue q, cl_mem m, float **a, size_t n) {
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, n * n * sizeof(float), a[0], 0, NULL, NULL);
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, n * n * sizeof(float), &a[0][0], 0, NULL, NULL);
}

void rows_of_an_array(cl_command_queue q, cl_mem m, float a[][16], size_t n) {
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, n * 16 * sizeof(float), a, 0, NULL, NULL);
}

void pointers_on_purpose(cl_command_queue q, cl_mem m, float **shared, cl_ulong **words, size_t n) {
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, n * sizeof(float *), shared, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, n * sizeof(cl_ulong), words, 0, NULL, NULL);
}
