#include "../host.h"

#define COARSE(context) clSVMAlloc(context, CL_MEM_READ_WRITE, BYTES, 0)
#define FINE(context) clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, BYTES, 0)

int a_buffer_over_fine_grained_memory(cl_context c, cl_command_queue q, cl_mem from) {
    int *p = FINE(c);
    COPY(q, from, OVER(c, p, BYTES));
    clFinish(q);
    return p[0];
}

void freed_under_a_buffer(cl_context c, cl_command_queue q, cl_mem from) {
    int *p = COARSE(c);
    cl_mem m = OVER(c, p, BYTES);
    clSVMFree(c, p);
    COPY(q, from, m); // want host-ptr-lifetime "under it is gone"
}

void half_is_mapped(cl_context c, cl_command_queue q) {
    int *p = COARSE(c);
    clEnqueueSVMMap(q, CL_TRUE, CL_MAP_WRITE, p, BYTES / 2, NO_EVENTS);
    p[N / 2 - 1] = 1;
    p[N / 2] = 1; // want host-size "is mapped for 128 bytes"
    clEnqueueSVMUnmap(q, p, NO_EVENTS);
    clEnqueueSVMUnmap(q, p, NO_EVENTS); // want bad-unmap "a second time"
}

void half_is_mapped_needlessly(cl_context c, cl_command_queue q) {
    int *p = FINE(c);
    clEnqueueSVMMap(q, CL_TRUE, CL_MAP_WRITE, p, BYTES / 2, NO_EVENTS);
    p[N / 2] = 1;
    clEnqueueSVMUnmap(q, p, NO_EVENTS);
}

void copies(cl_context c, cl_command_queue q) {
    int *p = COARSE(c);
    clEnqueueSVMMemcpy(q, CL_TRUE, p, p + N / 2, BYTES / 2, NO_EVENTS);
    clEnqueueSVMMemcpy(q, CL_TRUE, p, p + 1, BYTES / 2, NO_EVENTS); // want buffer-range "overlap"
}

void allocating_and_freeing(cl_context c, int *unknown) {
    int *p = COARSE(c), *heap = malloc(BYTES);
    clSVMFree(c, unknown);
    clSVMFree(c, heap);                             // want handle-type "did not come from clSVMAlloc"
    clSVMFree(c, p + 1);                            // want handle-type "4 bytes past"
    clSVMAlloc(c, CL_MEM_ALLOC_HOST_PTR, BYTES, 0); // want mem-flags "SVM cannot be given"
}
