#include <CL/cl.h>

static void bind(cl_kernel kernel, int index, void *value) {
    clSetKernelArg(kernel, index, sizeof(cl_mem), value); // want handle-type "'value' is a handle"
}

void indirection(cl_context ctx, cl_kernel kernel, cl_mem *given, cl_event done) {
    cl_mem data = clCreateBuffer(ctx, 0, 64, NULL, NULL);
    bind(kernel, 0, &data);
    bind(kernel, 1, data);
    clSetKernelArg(kernel, 2, sizeof(cl_mem), given);
    clSetKernelArg(kernel, 3, sizeof(cl_mem), NULL);
    clSetKernelArg(kernel, 4, sizeof(cl_mem), &given); // want handle-type "drop the &"
    clWaitForEvents(1, done); // want handle-type "takes an address"
    clReleaseMemObject(&data); // want handle-type "is an address in host memory"
}

void kinds(cl_context ctx, cl_device_id device, void *host) {
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_command_queue q = clCreateCommandQueue(ctx, device, 0, NULL);
    cl_mem image = clCreateImage2D(ctx, 0, &format, 4, 4, 0, NULL, NULL);
    clEnqueueWriteBuffer(q, image, CL_TRUE, 0, 16, host, 0, NULL, NULL); // want handle-type "'image' is an image, but clEnqueueWriteBuffer takes a buffer"
    clFinish((cl_command_queue)ctx); // want handle-type "is a cl_context"
    clCreateBuffer((cl_context)q, 0, 64, NULL, NULL); // want handle-type "'q' is a queue"
}

void sources(cl_context ctx, const char *text) {
    int length = 10;
    char array[] = "kernel void k(void) {}";
    clCreateProgramWithSource(ctx, 1, &text, NULL, NULL);
    clCreateProgramWithSource(ctx, 1, (const char **)&array, NULL, NULL); // want handle-type "points to char"
    clCreateProgramWithSource(ctx, 1, &text, (size_t *)&length, NULL); // want handle-type "points to int"
}

cl_context platform_property(cl_platform_id platform) {
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)&platform, 0};
    return clCreateContextFromType(properties, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL); // want handle-type "CL_CONTEXT_PLATFORM is an address"
}

void numbers(cl_kernel kernel, int n, uintptr_t address) {
    clSetKernelArg(kernel, 0, sizeof(int), (void *)address);
    clSetKernelArg(kernel, 1, sizeof(int), (void *)n); // want handle-type "'n' is a number"
}

void status_of_a_command(cl_command_queue q, cl_event unknown) {
    cl_event marker;
    clEnqueueMarkerWithWaitList(q, 0, NULL, &marker);
    clSetUserEventStatus(unknown, CL_COMPLETE);
    clSetUserEventStatus(marker, CL_COMPLETE); // want handle-type "only a user event"
}
