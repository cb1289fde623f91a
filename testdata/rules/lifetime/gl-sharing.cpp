#define CL_HPP_TARGET_OPENCL_VERSION 200
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

bool window_is_open();

void one_is_left_out(cl::Context &context, cl::CommandQueue &queue, cl::Kernel &kernel) {
    cl::BufferGL points(context, CL_MEM_READ_WRITE, 1);
    cl::ImageGL picture(context, CL_MEM_WRITE_ONLY, 0x0DE1, 0, 2);
    std::vector<cl::Memory> shared{points};
    kernel.setArg(0, points);
    kernel.setArg(1, picture);
    queue.enqueueAcquireGLObjects(&shared);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(64)); // want gl-sharing "'picture', which was never acquired"
    queue.enqueueReleaseGLObjects(&shared);
}

void read_after_the_release(cl::Context &context, cl::CommandQueue &queue, float *out) {
    cl::BufferGL points(context, CL_MEM_READ_WRITE, 1);
    std::vector<cl::Memory> shared;
    shared.push_back(points);
    queue.enqueueAcquireGLObjects(&shared);
    queue.enqueueReleaseGLObjects(&shared);
    queue.enqueueReadBuffer(points, CL_TRUE, 0, 64, out); // want gl-sharing "after it was released"
}

struct Scene {
    std::vector<cl::Memory> shared;
    cl::CommandQueue queue;
    cl::Kernel kernel;

    Scene(cl::Context &context, cl::Kernel &k) : queue(context), kernel(k) {
        shared.push_back(cl::BufferGL(context, CL_MEM_READ_WRITE, 1));
        shared.emplace_back(cl::ImageGL(context, CL_MEM_WRITE_ONLY, 0x0DE1, 0, 2));
        kernel.setArg(0, shared[0]);
        kernel.setArg(1, shared[1]);
    }
    void frame() {
        queue.enqueueAcquireGLObjects(&shared);
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(64));
        queue.enqueueReleaseGLObjects(&shared);
    }
    void careless_frame() {
        queue.enqueueAcquireGLObjects(&shared); // want gl-sharing "again"
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(64));
    }
};

void animate(cl::Context &context, cl::Kernel &kernel) {
    Scene scene(context, kernel);
    while (window_is_open()) scene.frame();
    for (int i = 0; i < 10; i++) scene.careless_frame();
}

void nothing_to_share(cl::CommandQueue &queue) {
    std::vector<cl::Memory> none;
    queue.enqueueAcquireGLObjects(&none);
    queue.enqueueReleaseGLObjects(nullptr);
}
