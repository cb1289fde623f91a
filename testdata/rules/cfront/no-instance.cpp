// A template that nothing instantiates is checked for what holds with any argument.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

template <class T> cl::Kernel bySize(cl::Context context) {
    cl::Program program(context, "kernel void f(global float *a) { a[0] = 0; }");
    if (sizeof(T) == 8) program.build("-DTYPE=double");
    else if (sizeof(T) == 4) program.build("-DTYPE=float");
    return cl::Kernel(program, "f");
}

template <class T> cl::Kernel byTrait(cl::Context context) {
    cl::Program program(context, "kernel void f(global float *a) { a[0] = 0; }");
    if (std::is_same<T, double>::value) program.build("-DTYPE=double");
    else if (std::is_same<T, float>::value) program.build("-DTYPE=float");
    return cl::Kernel(program, "f");
}

template <class T> void twice(cl_context context, size_t n) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(T), NULL, NULL);
    clReleaseMemObject(buffer);
    clReleaseMemObject(buffer); // want use-after-release "assumes template 21"
}

template <class Container> void touch(cl::CommandQueue queue, Container &container) {
    void *view = queue.enqueueMapBuffer(container.data(), true, CL_MAP_READ, 0, 4);
    queue.enqueueUnmapMemObject(container.data(), view);
}

template <class Container> void touchPlain(cl_command_queue queue, Container &container) {
    void *view = clEnqueueMapBuffer(queue, container.data(), CL_TRUE, CL_MAP_READ, 0, 4, 0, NULL, NULL, NULL);
    clEnqueueUnmapMemObject(queue, container.data(), view, 0, NULL, NULL);
}
