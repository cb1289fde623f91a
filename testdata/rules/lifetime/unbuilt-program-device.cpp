#define CL_HPP_TARGET_OPENCL_VERSION 200
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

static void run(const cl::Program &program, cl::CommandQueue queue) {
    queue.enqueueNDRangeKernel(cl::Kernel(program, "idle"), cl::NullRange, cl::NDRange(1));
}

void on_each(cl::Context &context) {
    std::vector<cl::Device> devices = context.getInfo<CL_CONTEXT_DEVICES>();
    cl::Program first(context, "kernel void idle(void) {}"), all(context, "kernel void idle(void) {}");
    first.build({devices[0]});
    all.build(devices);
    run(first, cl::CommandQueue(context));
    for (cl::Device &device : devices) {
        cl::CommandQueue queue(context, device);
        run(all, queue);
        queue.enqueueTask(cl::Kernel(first, "idle")); // want unbuilt-program "launched on device 1"
    }
}
