#include "../host.h"

void accumulated(cl_context c, cl_command_queue q) {
    cl_kernel k = kernel_named(c, "bump");
    cl_mem sums = BUFFER(c);
    SET(k, 0, sums);
    LAUNCH(q, k); // want uninit-buffer "kernel 'bump' reads 'sums', which nothing has written"
    LAUNCH(q, k);
}

int through_a_mapping(cl_context c, cl_command_queue q) {
    cl_mem m = BUFFER(c);
    int *p = MAP(q, m, CL_MAP_READ);
    int first = p[0]; // want uninit-buffer
    UNMAP(q, m, p);
    return first;
}

int staging(cl_context c, cl_command_queue q, cl_mem device) {
    cl_mem pinned = BUFFER(c);
    int *p = MAP(q, pinned, CL_MAP_READ);
    READ(q, device, CL_TRUE, p);
    int first = p[0];
    UNMAP(q, pinned, p);
    return first;
}

void written_in_a_loop(cl_context c, cl_command_queue q, int rounds, int *data) {
    cl_kernel k = kernel_named(c, "fill");
    cl_mem m = BUFFER(c);
    for (int i = 0; i < rounds; i++) {
        SET(k, 0, m);
        LAUNCH(q, k);
    }
    READ(q, m, CL_TRUE, data);
}

void unknown_kernel(cl_context c, cl_command_queue q, cl_kernel k, int *data) {
    cl_mem m = BUFFER(c);
    SET(k, 0, m);
    LAUNCH(q, k);
    READ(q, m, CL_TRUE, data);
}

void written_through_a_part(cl_context c, cl_command_queue q, int *data) {
    cl_buffer_region all = {0, BYTES};
    cl_mem whole = BUFFER(c);
    WRITE(q, clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &all, NULL), CL_TRUE, data);
    READ(q, whole, CL_TRUE, data);
}

int only_on_a_match(cl_context c, cl_command_queue q, cl_mem in) {
    cl_kernel k = kernel_named(c, "find");
    cl_mem found = clCreateBuffer(c, CL_MEM_WRITE_ONLY, sizeof(int), NULL, NULL);
    int answer;
    SET(k, 0, in);
    SET(k, 1, found);
    LAUNCH(q, k);
    clEnqueueReadBuffer(q, found, CL_TRUE, 0, sizeof answer, &answer, NO_EVENTS); // want uninit-buffer "unless the kernel found a match"
    return answer;
}

void copied_the_wrong_way(cl_context c, cl_command_queue q, cl_mem filled, int *data) {
    cl_mem m = BUFFER(c);
    COPY(q, m, filled);
    READ(q, m, CL_TRUE, data); // want uninit-buffer
}

void copied_before_it_is_filled(cl_context c, cl_command_queue q) {
    cl_kernel k = kernel_named(c, "bump");
    int data[N];
    cl_mem m = clCreateBuffer(c, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    for (int i = 0; i < N; i++) data[i] = i;
    SET(k, 0, m);
    LAUNCH(q, k); // want uninit-buffer "fill the host memory before that"
}

void copied_with_its_ends_unset(cl_context c, cl_command_queue q) {
    cl_kernel k = kernel_named(c, "bump");
    int data[N];
    for (int i = 1; i < N - 1; i++) data[i] = i;
    cl_mem m = clCreateBuffer(c, CL_MEM_COPY_HOST_PTR, BYTES, data, NULL);
    SET(k, 0, m);
    LAUNCH(q, k);
}

void made_after_paths_part(cl_context context, cl_command_queue q, cl_mem from, int *out, int empty) {
    cl_mem spare = NULL;
    int passes = 0;
    if (!empty) {
        spare = BUFFER(context);
        passes = 3;
    }
    cl_mem m = BUFFER(context);
    for (int i = 0; i < passes; i++) COPY(q, from, m);
    READ(q, m, CL_TRUE, out);
    if (spare) clReleaseMemObject(spare);
}

// A driver's own tests reach into its objects, and fill a buffer with no call of the API.
struct _cl_mem { int magic; void *storage; };
void *map_storage(void *storage);

void written_behind_the_api(cl_context c, cl_command_queue q) {
    cl_kernel k = kernel_named(c, "bump");
    cl_mem sums = BUFFER(c);
    *(int *)map_storage(sums->storage) = 0;
    SET(k, 0, sums);
    LAUNCH(q, k);
}
