#include <CL/cl.h>

static const char *source = "kernel void one(int n) {} kernel void two(int n, int m) {} kernel void exact(double x) {}";
static const size_t items = 1;

struct settings { int wide; };
int is_fast(void);
void show(struct settings *settings);

static cl_kernel make(cl_context context, const char *name) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, name, NULL);
}

void test_is_repeated(cl_context context, cl_command_queue queue, int n) {
    cl_kernel kernel = is_fast() ? make(context, "two") : make(context, "one");
    clSetKernelArg(kernel, 0, sizeof n, &n);
    if (is_fast())
        clSetKernelArg(kernel, 1, sizeof n, &n);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}

void setting_is_read_again(cl_context context, struct settings *settings, int n, double x) {
    cl_kernel kernel = settings->wide ? make(context, "exact") : make(context, "one");
    show(settings);
    if (settings->wide)
        clSetKernelArg(kernel, 0, sizeof x, &x);
    else
        clSetKernelArg(kernel, 0, sizeof n, &n);
}

void test_is_forgotten(cl_context context, int n) {
    cl_kernel kernel = is_fast() ? make(context, "two") : make(context, "one");
    clSetKernelArg(kernel, 1, sizeof n, &n); // want arg-index "kernel 'one' has 1 parameter"
}
