#include <CL/cl.h>

int cleans_up_what_exists(cl_context context) {
    cl_int err;
    cl_mem a = NULL, b = NULL;
    a = clCreateBuffer(context, 0, 16, NULL, &err);
    if (err != CL_SUCCESS) goto done;
    b = clCreateBuffer(context, 0, 16, NULL, &err);
    if (err != CL_SUCCESS) goto done;
done:
    if (a) clReleaseMemObject(a);
    if (b) clReleaseMemObject(b);
    return err;
}

int cleans_up_what_was_never_set(cl_context context) {
    cl_int err;
    cl_mem a, b;
    a = clCreateBuffer(context, 0, 16, NULL, &err);
    if (err != CL_SUCCESS) return err;
    err = clRetainMemObject(a);
    if (err != CL_SUCCESS) goto done;
    clReleaseMemObject(a);
    b = clCreateBuffer(context, 0, 16, NULL, &err);
done:
    clReleaseMemObject(a);
    clReleaseMemObject(b); // want uninit-handle
    return err;
}

cl_device_id falls_back(cl_platform_id platform) {
    cl_device_id device;
    cl_int err = clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL);
    if (err == CL_DEVICE_NOT_FOUND) err = clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
    return err == CL_SUCCESS ? device : NULL;
}

static int set_up(cl_context context, int n, cl_mem *made) {
    if (n > 1000) return -1;
    *made = clCreateBuffer(context, 0, 16, NULL, NULL);
    return 0;
}

void ignores_a_refusal(cl_context context, cl_command_queue queue, int n) {
    cl_mem a;
    char data[16] = {0};
    set_up(context, n, &a);
    clEnqueueWriteBuffer(queue, a, CL_TRUE, 0, 16, data, 0, NULL, NULL);
}

static int pick(cl_context context, cl_uint count, int (*suits)(cl_uint), cl_mem *made) {
    int best = 0;
    if (count <= 1) return -30;
    for (cl_uint i = 0; i < count; i++)
        if (suits(i) && suits(i + 1)) best = i;
    *made = clCreateBuffer(context, 0, 16 + best, NULL, NULL);
    return 0;
}

void still_follows_the_work(cl_context context, cl_uint count, int (*suits)(cl_uint)) {
    cl_mem a = NULL;
    pick(context, count, suits, &a);
    clReleaseMemObject(a);
    clReleaseMemObject(a); // want use-after-release
}

// Asking whether two handles are the same is no test for failure.
int belongs_to_new_context(cl_program program, cl_device_id device) {
    cl_int status;
    cl_context mine = clCreateContext(NULL, 1, &device, NULL, NULL, &status), theirs;
    if (status != CL_SUCCESS)
        return -1;
    clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof theirs, &theirs, NULL);
    if (mine != theirs)
        return -1;
    return 0;
}

int option(int);

// The mode is 0 or 1, which the loop hides. No run makes both releases.
void releases_by_mode(cl_context context, int count) {
    int mode = 0;
    cl_mem m = NULL;
    for (int i = 0; i < count; i++)
        if (option(i))
            mode = 1 - mode;
    if (mode != 0) {
        cl_int err;
        m = clCreateBuffer(context, 0, 16, NULL, NULL);
        err = clRetainContext(context);
        if (err != CL_SUCCESS) {
            clReleaseMemObject(m);
            goto done;
        }
    }
done:
    if (mode != 1 && m)
        clReleaseMemObject(m); // want use-after-release "assumes independent"
}
