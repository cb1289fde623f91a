/* Launches "k(global int *a, global int *b, int n)" from the text in its argument, with 16 items in two
   groups, and prints the buffers. Only the first launch is checked for races, and n is 16 only in the last. */
#include "session.h"

int main(int argc, char **argv) {
    size_t items = 16, group = 8;
    start();
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&argv[1], NULL, &status);
    need(status);
    need(clBuildProgram(program, 1, &device, argv[2], NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "k", &status);
    need(status);
    for (int launch = 1; launch <= 3; launch++) {
        int values[2][16], n = launch == 3 ? 16 : 15;
        cl_mem memories[2];
        for (int m = 0; m < 2; m++) {
            for (int i = 0; i < 16; i++) values[m][i] = i * (m + 3) % 7;
            memories[m] = buffer(sizeof values[m], values[m]);
            need(clSetKernelArg(kernel, m, sizeof memories[m], &memories[m]));
        }
        need(clSetKernelArg(kernel, 2, sizeof n, &n));
        need(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));
        for (int m = 0; m < 2; m++) {
            need(clEnqueueReadBuffer(queue, memories[m], CL_TRUE, 0, sizeof values[m], values[m], 0, NULL, NULL));
            need(clReleaseMemObject(memories[m]));
            for (int i = 0; i < 16; i++) printf("%d%c", values[m][i], i < 15 ? ' ' : '\n');
        }
    }
    return 0;
}
