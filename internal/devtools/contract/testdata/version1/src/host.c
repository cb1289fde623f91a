// cllint:ignore-file unchecked-error in the whole file
#include "gpu.h"

static cl_mem make(cl_context context)
{
    return clCreateBuffer(context, CL_MEM_READ_WRITE, BYTES, NULL, NULL);
}

void accepted(cl_context context)
{
    cl_mem buffer = make(context);
    for (int i = 0; i < TIMES; i++) clReleaseMemObject(buffer);
}

void wrapped(cl_context context)
{
    cl_mem buffer = make(context);
    gpu_release(buffer);
    gpu_release(buffer);
}

void suppressed(cl_context context)
{
    cl_mem first = make(context), second = make(context);
    clReleaseMemObject(first);
    clReleaseMemObject(first); // cllint:ignore use-after-release on the same line
    clReleaseMemObject(second);
    /* cllint:ignore use-after-release on the next line */
    clReleaseMemObject(second);
}

void unchecked(cl_command_queue queue)
{
    clFinish(queue);
}
