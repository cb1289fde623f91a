#include <CL/cl.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

void prepare(cl_context context, cl_command_queue queue, cl_mem buffer, double by) {
    struct stat info;
    int file = open("scale.cl", O_RDONLY);
    fstat(file, &info);
    const char *text = mmap(NULL, info.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    clSetKernelArg(clCreateKernel(program, "scale", NULL), 1, sizeof by, &by); // want arg-size "error: "

    void *page = mmap(NULL, 1000, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4096, page, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 8192, page, 0, NULL, NULL); // want host-size
}
