#include "../host.h"

#define TEXT "kernel void k(void) {}"

void outputs(cl_command_queue queue, cl_context context) {
    cl_event events[3], more[3], *too_few = malloc(3);
    cl_int statuses[2];
    for (int i = 0; i < 3; i++) clEnqueueMarkerWithWaitList(queue, 0, NULL, &events[i]);
    clEnqueueMarkerWithWaitList(queue, 0, NULL, &more[3]); // want host-size "the call stores a cl_event of 8 bytes, but they start at byte 24 of 'more'"
    clEnqueueMarkerWithWaitList(queue, 0, NULL, too_few);  // want host-size "'too_few' holds 3 bytes"
    clCreateUserEvent(context, &statuses[1]);
    clCreateUserEvent(context, &statuses[2]); // want host-size "a cl_int of 4 bytes"
}

void one_round_too_many(cl_command_queue queue) {
    cl_event events[100];
    for (int i = 0; i <= 100; i++)
        clEnqueueMarkerWithWaitList(queue, 0, NULL, &events[i]); // want host-size "'events'"
}

void list_for_some_inputs(cl_command_queue queue, char **argv) {
    int n = atoi(argv[1]);
    if (n < 1) return;
    cl_event *events = malloc(n / 2 * sizeof *events);
    unseen(events);
    clWaitForEvents(n / 2, events);
    clWaitForEvents((n + 1) / 2, events); // want host-size "the list of num_events entries takes"
}

void structs(cl_context context, cl_mem whole) {
    cl_image_format format = {CL_RGBA, CL_FLOAT}, *by_pointer_size = calloc(1, 4);
    cl_image_desc desc = {CL_MEM_OBJECT_IMAGE2D, 4, 4}, *small = calloc(1, sizeof small);
    size_t pair[2] = {0, 64}, origin = 0;
    small->image_type = CL_MEM_OBJECT_IMAGE2D;
    clCreateImage(context, 0, &format, &desc, NULL, NULL);
    clCreateImage(context, 0, &format, small, NULL, NULL);           // want host-size "the call reads a cl_image_desc of 72 bytes, but 'small' holds 8 bytes"
    clCreateImage(context, 0, by_pointer_size, &desc, NULL, NULL);   // want host-size "a cl_image_format of 8 bytes"
    clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, pair, NULL);
    clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &origin, NULL); // want host-size "two size_t"
}

void bytes(cl_context context, cl_kernel kernel, void *shared) {
    unsigned words[16];
    void *pointers[2] = {shared, shared};
    unseen(words);
    clCreateProgramWithIL(context, words, sizeof words, NULL);
    clCreateProgramWithIL(context, words, 4 * sizeof words, NULL); // want host-size "the il is 256 bytes, but 'words' holds 64 bytes"
    clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof pointers, pointers);
    clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, 3 * sizeof(void *), pointers); // want host-size "'pointers' holds 16 bytes"
}

void listed_data(cl_context context, cl_device_id device) {
    const char *text = TEXT;
    unsigned char image[100];
    const unsigned char *binary = image;
    size_t exact = strlen(text), with_zero = sizeof TEXT, capacity = 4096, size = sizeof image;
    unseen(image);
    clCreateProgramWithSource(context, 1, &text, &exact, NULL);
    clCreateProgramWithSource(context, 1, &text, &with_zero, NULL);
    clCreateProgramWithSource(context, 1, &text, &capacity, NULL); // want host-size "entry 0 of the strings is given as 4096 bytes"
    clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
    clCreateProgramWithBinary(context, 1, &device, &capacity, &binary, NULL, NULL); // want host-size "'image' holds 100 bytes"
}

void texts(cl_program program) {
    char whole[] = "step", tight[4] = "step", *copy = malloc(2);
    memcpy(copy, "-w", 2);
    clBuildProgram(program, 0, NULL, copy, NULL, NULL); // want host-size "'copy' has no terminating zero"
    clCreateKernel(program, whole, NULL);
    clCreateKernel(program, tight, NULL); // want host-size "'tight' has no terminating zero"
}
