#include <CL/cl.h>
#include <stdlib.h>

struct app { cl_program program; cl_kernel add; };
static cl_command_queue queue;
cl_command_queue open_queue(void);
cl_context open_context(void);

static cl_kernel get(struct app *app, const char *name) {
    if (!queue) queue = open_queue();
    cl_kernel k = clCreateKernel(app->program, name, NULL);
    if (!k) exit(1);
    return k;
}

static void set(struct app *app, cl_kernel k, int index, size_t size, const void *value) {
    if (clSetKernelArg(k, index, size, value)) exit(1);
}

static void go(struct app *app, cl_kernel k, size_t n) {
    if (clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL)) exit(1);
}

static void once(struct app *app, cl_mem data) {
    long by = 1;
    app->add = get(app, "add");
    set(app, app->add, 0, sizeof data, &data);
    set(app, app->add, 1, sizeof by, &by); // want arg-size "error: "
    go(app, app->add, 16);
    clFinish(queue); // want unchecked-error
}

int main(void) {
    struct app app = {0};
    int zeroes[16] = {0};
    cl_mem data = clCreateBuffer(open_context(), CL_MEM_COPY_HOST_PTR, sizeof zeroes, zeroes, NULL); // want leak
    if (!data) return 1;
    once(&app, data);
    return 0;
}
