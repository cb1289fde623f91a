// Some projects build their .c files with a C++ compiler.
#include <CL/cl.h>

void scores(cl_command_queue queue, cl_mem buffer) {
    int *cells = new int[16];
    std::cout << clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 128, cells, 0, NULL, NULL); // want host-size "64 bytes"
    delete[] cells;
}
