#include <CL/cl.h>
#include <stdlib.h>

void wait_lists(cl_command_queue q, cl_event a, cl_event b, cl_event *given, cl_uint n) {
    cl_event both[] = {a, b};
    clEnqueueMarkerWithWaitList(q, 0, NULL, NULL);
    clEnqueueMarkerWithWaitList(q, 1, both, NULL);
    clEnqueueMarkerWithWaitList(q, n, n ? given : NULL, NULL);
    clEnqueueMarkerWithWaitList(q, 0, both, NULL); // want list-count "is 0, but the list 'both' is not NULL"
    clEnqueueMarkerWithWaitList(q, 1, NULL, NULL); // want list-count "is 1, but event_wait_list is NULL"
    clWaitForEvents(0, NULL); // want list-count "at least one"
    clWaitForEvents(sizeof both, both); // want list-count "error: num_events is 16, but 'both' has room for 2 entries"
}

void builds(cl_context ctx, cl_program program, cl_device_id device, const char *text) {
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    clBuildProgram(program, 1, NULL, NULL, NULL, NULL); // want list-count
    clBuildProgram(program, 0, &device, NULL, NULL, NULL); // want list-count
    clCreateProgramWithSource(ctx, 1, &text, NULL, NULL);
    clCreateProgramWithSource(ctx, 2, &text, NULL, NULL); // want list-count "room for 1 entry"
}

void queries(cl_platform_id platform) {
    cl_device_id one, many[16];
    cl_uint n;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, NULL, &n);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, n, many, NULL);
    cl_device_id *all = malloc(n * sizeof *all), *short_list = malloc(n);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, n, all, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, n, short_list, NULL); // want list-count "error: "
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, n, &one, NULL); // want list-count "warning: 'n' is the number available"
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, &one, &n); // want list-count "nothing can be stored"
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, NULL); // want list-count "both"
}

cl_context clamped(cl_platform_id platform) {
    cl_device_id two[2];
    cl_uint n;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, two, &n);
    return clCreateContext(NULL, n < 2 ? n : 2, two, NULL, NULL, NULL);
}

void second_untested(cl_device_id *device) {
    cl_platform_id platforms[4];
    clGetPlatformIDs(4, platforms, NULL);
    clGetDeviceIDs(platforms[1], CL_DEVICE_TYPE_ALL, 1, device, NULL); // want list-count "warning: platform 1 of the list is used"
}

void second_tested(cl_device_id *device) {
    cl_platform_id platforms[4];
    cl_uint n;
    clGetPlatformIDs(4, platforms, &n);
    clGetDeviceIDs(platforms[n > 1 ? 1 : 0], CL_DEVICE_TYPE_ALL, 1, device, NULL);
    if (n >= 2)
        clGetDeviceIDs(platforms[1], CL_DEVICE_TYPE_ALL, 1, device, NULL);
}

cl_context second_in_properties(void) {
    cl_platform_id platforms[4];
    clGetPlatformIDs(4, platforms, NULL);
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platforms[1], 0};
    return clCreateContextFromType(properties, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL); // want list-count "note 61: the entry is taken here"
}

void other_count(cl_platform_id platform) {
    cl_uint platforms, devices;
    clGetPlatformIDs(0, NULL, &platforms);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &devices);
    cl_device_id *list = malloc(platforms * sizeof *list);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices, list, NULL); // want list-count "warning: 'devices' is the number available"
}
