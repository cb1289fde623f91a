// Correct: a table of devices is trimmed by realloc to the number that were chosen, and a loop over that number
// launches with sizes from the table.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#define OK(call) do { cl_int rc_ = (call); if (rc_ != CL_SUCCESS) { \
    fprintf(stderr, "line %d: status %d\n", __LINE__, rc_); exit(2); } } while (0)

struct card { int rank; size_t items; size_t group; };

static void choose(const char *mask, cl_platform_id plat, unsigned *chosen, struct card **table)
{
    cl_uint present;
    OK(clGetDeviceIDs(plat, CL_DEVICE_TYPE_ALL, 0, NULL, &present));
    *chosen = 0;
    *table = calloc(16, sizeof(struct card));
    for (cl_uint k = 0; k < present && k < 16 && mask[k]; k++)
    {
        size_t items = 0;
        for (int a = 0; a < 4; a++)
            for (int b = 0; b < 8; b++)
                items += a & b;
        if (mask[k] == '1')
            (*table)[(*chosen)++] = (struct card){k, items, 1};
    }
    *table = realloc(*table, *chosen * sizeof(struct card));
}

int main(int argc, char **argv)
{
    cl_int err;
    cl_platform_id plat;
    cl_device_id dev;
    OK(clGetPlatformIDs(1, &plat, NULL));
    OK(clGetDeviceIDs(plat, CL_DEVICE_TYPE_DEFAULT, 1, &dev, NULL));
    cl_context ctx = clCreateContext(NULL, 1, &dev, NULL, NULL, &err);
    OK(err);
    cl_command_queue queue = clCreateCommandQueue(ctx, dev, 0, &err);
    OK(err);
    const char *text = "__kernel void idle(void) {}";
    cl_program prog = clCreateProgramWithSource(ctx, 1, &text, NULL, &err);
    OK(err);
    OK(clBuildProgram(prog, 1, &dev, NULL, NULL, NULL));
    cl_kernel idle = clCreateKernel(prog, "idle", &err);
    OK(err);
    unsigned chosen;
    struct card *cards;
    choose(argc > 1 ? argv[1] : "1", plat, &chosen, &cards);
    if (chosen > 16)
        chosen = 16;
    if (chosen == 0)
        fprintf(stderr, "no device was chosen\n");
    for (int round = 0; round < argc; round++)
        for (unsigned c = 0; c < chosen; c++)
            OK(clEnqueueNDRangeKernel(queue, idle, 1, NULL, &cards[c].items, &cards[c].group, 0, NULL, NULL));
    OK(clFinish(queue));
    free(cards);
    OK(clReleaseKernel(idle));
    OK(clReleaseProgram(prog));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(ctx));
    return 0;
}
