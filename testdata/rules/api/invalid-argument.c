#include <CL/cl.h>

void properties(cl_context ctx, cl_platform_id platform, cl_device_id device) {
    cl_context_properties whole[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    cl_context_properties open[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform};
    cl_queue_properties none = 0, bare[] = {CL_QUEUE_PROFILING_ENABLE, 0};
    cl_queue_properties twice[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, CL_QUEUE_PROPERTIES, 0, 0};
    clCreateContext(whole, 1, &device, NULL, NULL, NULL);
    clCreateContext(open, 1, &device, NULL, NULL, NULL); // want invalid-argument "'open' does not end in 0"
    clCreateCommandQueueWithProperties(ctx, device, &none, NULL);
    clCreateCommandQueueWithProperties(ctx, device, bare, NULL); // want invalid-argument "CL_QUEUE_PROFILING_ENABLE where a property's name belongs"
    clCreateCommandQueueWithProperties(ctx, device, twice, NULL); // want invalid-argument "twice"
    clCreateCommandQueueWithProperties(ctx, device, CL_QUEUE_PROFILING_ENABLE, NULL); // want invalid-argument "is a number"
}

void *families(cl_command_queue q, cl_mem data, cl_device_id device, char *text) {
    clGetDeviceInfo(device, CL_DEVICE_VENDOR, 64, text, NULL);
    clGetDeviceInfo(device, CL_PLATFORM_VENDOR, 64, text, NULL); // want invalid-argument "error: CL_PLATFORM_VENDOR is not a cl_device_info"
    return clEnqueueMapBuffer(q, data, CL_TRUE, CL_MEM_READ_WRITE, 0, 64, 0, NULL, NULL, NULL); // want invalid-argument "its number means CL_MAP_READ"
}

void patterns(cl_command_queue q, cl_mem data) {
    float rgba[4] = {0};
    clEnqueueFillBuffer(q, data, rgba, sizeof rgba, 16, 64, 0, NULL, NULL);
    clEnqueueFillBuffer(q, data, rgba, 12, 0, 48, 0, NULL, NULL); // want invalid-argument "the pattern has 12 bytes"
    clEnqueueFillBuffer(q, data, rgba, sizeof rgba, 0, 40, 0, NULL, NULL); // want invalid-argument "size 40 is not a multiple"
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, 64, NULL, 0, NULL, NULL); // want invalid-argument "is NULL"
}

void images(cl_context ctx, cl_command_queue q, void *host) {
    cl_image_format rgba = {CL_RGBA, CL_UNORM_INT8}, rgb = {CL_RGB, CL_UNORM_INT8}, packed = {CL_RGB, CL_UNORM_SHORT_565};
    cl_image_format swapped = {CL_FLOAT, CL_RGBA};
    size_t origin[3] = {0}, region[3] = {16, 16, 1}, pair[2] = {16, 16};
    cl_mem image = clCreateImage2D(ctx, CL_MEM_COPY_HOST_PTR, &rgba, 16, 16, 64, host, NULL);
    clCreateImage2D(ctx, 0, &packed, 16, 16, 0, NULL, NULL);
    clCreateImage2D(ctx, 0, &rgb, 16, 16, 0, NULL, NULL); // want invalid-argument "CL_RGB with CL_UNORM_INT8"
    clCreateImage2D(ctx, 0, &swapped, 16, 16, 0, NULL, NULL); // want invalid-argument "each other's place"
    clCreateImage2D(ctx, 0, &rgba, 16, 16, 64, NULL, NULL); // want invalid-argument "no host memory"
    clCreateImage2D(ctx, CL_MEM_COPY_HOST_PTR, &rgba, 16, 16, 16, host, NULL); // want invalid-argument "a row has 64 bytes"
    clEnqueueReadImage(q, image, CL_TRUE, origin, region, 128, 0, host, 0, NULL, NULL);
    clEnqueueReadImage(q, image, CL_TRUE, origin, region, 16, 0, host, 0, NULL, NULL); // want invalid-argument "the row pitch is 16"
    clEnqueueReadImage(q, image, CL_TRUE, origin, pair, 0, 0, host, 0, NULL, NULL); // want host-size "three size_t"
}

void others(cl_context ctx, cl_event gate) {
    cl_buffer_region start = {0, 256}, odd = {4, 16};
    cl_mem whole = clCreateBuffer(ctx, 0, 1024, NULL, NULL);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &start, NULL);
    clCreateSubBuffer(part, 0, CL_BUFFER_CREATE_TYPE_REGION, &start, NULL); // want invalid-argument "is itself a sub-buffer"
    clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &odd, NULL); // want invalid-argument "warning: the sub-buffer starts at byte 4"
    clSetUserEventStatus(gate, CL_RUNNING); // want invalid-argument
}

void unset_pointers(cl_command_queue q, cl_mem data) {
    cl_platform_id *platforms;
    cl_event *done;
    float *out;
    clGetPlatformIDs(1, platforms, NULL); // want invalid-argument "'platforms' is never set"
    clEnqueueMarkerWithWaitList(q, 0, NULL, done); // want invalid-argument "'done' is never set"
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, 4, out, 0, NULL, NULL); // want invalid-argument "'out' is never set"
}

void unset_elements(cl_command_queue q, cl_mem data, int n) {
    void **slot = malloc(sizeof *slot);
    clGetMemObjectInfo(data, CL_MEM_HOST_PTR, sizeof *slot, *slot, NULL); // want invalid-argument "'*slot' is never set"
    float **rows = malloc(n * sizeof *rows);
    for (int i = 0; i < n; i++)
        rows[i] = malloc(4);
    for (int i = 0; i < n; i++)
        clEnqueueReadBuffer(q, data, CL_TRUE, 0, 4, rows[i], 0, NULL, NULL);
    clEnqueueReadBuffer(q, data, CL_TRUE, 0, 4, rows[5], 0, NULL, NULL);
}

void *descriptions(cl_context ctx, cl_command_queue q) {
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_image_desc zeroed = {CL_MEM_OBJECT_IMAGE2D, 4, 4}, partial;
    size_t origin[3] = {0}, region[3] = {4, 4, 1};
    partial.image_type = CL_MEM_OBJECT_IMAGE2D;
    partial.image_width = partial.image_height = 4;
    cl_mem image = clCreateImage(ctx, 0, &format, &zeroed, NULL, NULL);
    clCreateImage(ctx, 0, &format, &partial, NULL, NULL); // want invalid-argument "image_row_pitch is never set"
    return clEnqueueMapImage(q, image, CL_TRUE, CL_MAP_WRITE, origin, region, NULL, NULL, 0, NULL, NULL, NULL); // want invalid-argument "image_row_pitch is NULL"
}

void options(cl_program program) {
    clBuildProgram(program, 0, NULL, "-w -cl-std=CL1.2", NULL, NULL);
    clBuildProgram(program, 0, NULL, "-w -cl-std=1.2", NULL, NULL); // want invalid-argument "'-cl-std=1.2'"
}

void swapped(cl_context ctx) {
    clCreateBuffer(ctx, 6, CL_MEM_READ_WRITE, NULL, NULL); // want invalid-argument "CL_MEM_READ_WRITE is given as the size"
}

cl_context shared_context(void);

int main(void) {
    size_t n;
    clCreateBuffer(shared_context(), 0, n * sizeof(float), NULL, NULL); // want invalid-argument "is not set yet"
}

void what_is_pointed_to(cl_command_queue q, cl_mem m) {
    char *literal = "--------", array[] = "--------";
    cl_buffer_region region = {0, 8};
    clEnqueueWriteBuffer(q, m, CL_TRUE, 0, 8, literal, 0, NULL, NULL);
    clEnqueueReadBuffer(q, m, CL_TRUE, 0, 8, array, 0, NULL, NULL);
    clEnqueueReadBuffer(q, m, CL_TRUE, 0, 8, literal, 0, NULL, NULL); // want invalid-argument "string literal"
    clCreateSubBuffer(m, 0, 0, &region, NULL);                        // want invalid-argument "CL_BUFFER_CREATE_TYPE_REGION"
}
