#include <CL/cl.h>

static float table[16];

void creation(cl_context ctx, void *maybe) {
    clCreateBuffer(ctx, 0, 64, NULL, NULL);
    clCreateBuffer(ctx, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, 64, table, NULL);
    clCreateBuffer(ctx, CL_MEM_READ_ONLY, 64, maybe, NULL);
    clCreateBuffer(ctx, maybe ? CL_MEM_COPY_HOST_PTR : 0, 64, maybe, NULL);
    clCreateBuffer(ctx, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 64, NULL, NULL); // want mem-flags "CL_MEM_WRITE_ONLY and CL_MEM_READ_ONLY exclude each other"
    clCreateBuffer(ctx, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 64, NULL, NULL); // want mem-flags
    clCreateBuffer(ctx, CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, 64, table, NULL); // want mem-flags
    clCreateBuffer(ctx, CL_MEM_ALLOC_HOST_PTR, 64, table, NULL); // want mem-flags "'table' is given without"
    clCreateBuffer(ctx, CL_MEM_COPY_HOST_PTR, 64, NULL, NULL); // want mem-flags "the host pointer is NULL"
}

void host_access(cl_context ctx, cl_command_queue q) {
    int zero = 0;
    cl_mem in = clCreateBuffer(ctx, CL_MEM_READ_ONLY, 64, NULL, NULL);
    cl_mem out = clCreateBuffer(ctx, CL_MEM_HOST_READ_ONLY, 64, NULL, NULL);
    cl_mem hidden = clCreateBuffer(ctx, CL_MEM_HOST_NO_ACCESS, 64, NULL, NULL);
    clEnqueueWriteBuffer(q, in, CL_TRUE, 0, sizeof table, table, 0, NULL, NULL);
    clEnqueueFillBuffer(q, hidden, &zero, sizeof zero, 0, 64, 0, NULL, NULL);
    clEnqueueCopyBuffer(q, hidden, out, 0, 0, 64, 0, NULL, NULL);
    clEnqueueReadBuffer(q, out, CL_TRUE, 0, sizeof table, table, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, out, CL_TRUE, 0, sizeof table, table, 0, NULL, NULL); // want mem-flags "the host writes 'out', which was created with CL_MEM_HOST_READ_ONLY"
    void *view = clEnqueueMapBuffer(q, hidden, CL_TRUE, CL_MAP_READ, 0, 64, 0, NULL, NULL, NULL); // want mem-flags "the host reads 'hidden'"
    clEnqueueUnmapMemObject(q, hidden, view, 0, NULL, NULL);
}

void *map_flags(cl_command_queue q, cl_mem data) {
    return clEnqueueMapBuffer(q, data, CL_TRUE, CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION, 0, 64, 0, NULL, NULL, NULL); // want mem-flags "exclude each other"
}

void sub_buffers(cl_context ctx) {
    cl_buffer_region start = {0, 16};
    cl_mem parent = clCreateBuffer(ctx, CL_MEM_READ_ONLY, 64, NULL, NULL);
    clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &start, NULL);
    clCreateSubBuffer(parent, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &start, NULL); // want mem-flags "'parent' is CL_MEM_READ_ONLY"
    clCreateSubBuffer(parent, CL_MEM_ALLOC_HOST_PTR, CL_BUFFER_CREATE_TYPE_REGION, &start, NULL); // want mem-flags "cannot be given"
}

cl_mem tested_pointer(cl_context ctx, void *loaded) {
    if (!loaded)
        return NULL;
    return clCreateBuffer(ctx, CL_MEM_READ_ONLY, 64, loaded, NULL); // want mem-flags "'loaded' is given without"
}
