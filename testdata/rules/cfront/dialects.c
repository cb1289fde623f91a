#include <setjmp.h>
#include "../host.h"

static jmp_buf failure;

void cleans_up_after_a_jump(cl_context context, cl_command_queue queue) {
    cl_mem volatile buffer = NULL;
    if (setjmp(failure)) {
        clReleaseMemObject(buffer);
        return;
    }
    buffer = BUFFER(context);
    if (clFinish(queue) != CL_SUCCESS) longjmp(failure, 1);
    clReleaseMemObject(buffer);
}

void counted_as_on_windows(cl_command_queue queue, cl_mem buffer) {
    int data[N];
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, _countof(data) * 8, data, NO_EVENTS); // want host-size
}

void rows_of_variable_length(cl_command_queue queue, cl_mem buffer) {
    int columns = N / 8;
    READ(queue, buffer, CL_TRUE, malloc(sizeof(int[8][columns])));
    READ(queue, buffer, CL_TRUE, malloc(sizeof(int[4][columns]))); // want host-size
}
