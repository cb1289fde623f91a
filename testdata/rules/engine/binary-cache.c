#include <CL/cl.h>

// On the first run there is no cached binary, so the source is built.
#include <stdio.h>
static const char *text = "__kernel void scale(__global float *v, float by) { v[get_global_id(0)] *= by; }";
cl_int run(cl_context c, cl_device_id d, cl_command_queue q, cl_mem v, size_t n, double by) {
    static unsigned char saved[65536];
    cl_program p;
    FILE *f = fopen("scale.bin", "rb");
    if (f) {
        const unsigned char *binary = saved;
        size_t size = fread(saved, 1, sizeof saved, f);
        p = clCreateProgramWithBinary(c, 1, &d, &size, &binary, NULL, NULL);
    } else {
        p = clCreateProgramWithSource(c, 1, &text, NULL, NULL);
    }
    clBuildProgram(p, 1, &d, "", NULL, NULL);
    cl_kernel k = clCreateKernel(p, "scale", NULL);
    cl_int err = clSetKernelArg(k, 0, sizeof v, &v) | clSetKernelArg(k, 1, sizeof by, &by); // want arg-size
    return err | clEnqueueNDRangeKernel(q, k, 1, NULL, &n, NULL, 0, NULL, NULL);
}
