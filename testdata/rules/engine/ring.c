#include <CL/cl.h>

void without_waiting(cl_command_queue queue, cl_mem buffer, int frames) {
    float slots[3][4];
    for (int i = 0; i < frames; i++) {
        slots[i % 3][0] = i; // want pending-transfer
        clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof(float), slots[i % 3], 0, NULL, NULL);
    }
    clFinish(queue);
}

void waiting_for_the_slot(cl_command_queue queue, cl_mem buffer, int frames) {
    float slots[4][4];
    cl_event sent[4];
    for (int i = 0; i < frames; i++) {
        if (i >= 4) {
            clWaitForEvents(1, &sent[i & 3]);
            clReleaseEvent(sent[i & 3]);
        }
        slots[i & 3][0] = i;
        clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof(float), slots[i & 3], 0, NULL, &sent[i & 3]);
    }
    clFinish(queue);
}
