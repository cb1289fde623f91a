#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_ENABLE_SIZE_T_COMPATIBILITY
#include <CL/opencl.hpp>

static cl::Program build(const cl::Context &context) { return cl::Program(context, "kernel void k(global float *a) {}", true); }

// The header's default target is 3.0, where every pointer is taken for an SVM pointer.
void pointers(cl::Context &context) {
    cl::Kernel kernel(build(context), "k");
    cl::Buffer buffer(context, CL_MEM_READ_WRITE, 64);
    kernel.setArg(0, buffer);
    kernel.setArg(0, sizeof(cl_mem), &buffer());
    kernel.setArg(0, (float *)clSVMAlloc(context(), CL_MEM_READ_WRITE, 64, 0));
    kernel.setArg(0, &buffer);  // want arg-type "the address of the handle"
    kernel.setArg(0, buffer()); // want handle-type
}

void all_kernels(cl::Context &context, cl::Buffer &buffer) {
    std::vector<cl::Kernel> kernels;
    build(context).createKernels(&kernels);
    kernels[0].setArg(0, buffer);
    kernels[0].setArg(1, buffer); // want arg-index
}

void old_sizes(cl::Context &context, cl::CommandQueue &queue, float *pixels) {
    cl::Image2D image(context, CL_MEM_READ_WRITE, cl::ImageFormat(CL_R, CL_FLOAT), 16, 16);
    cl::size_t<3> origin, region;
    region[0] = region[1] = 16;
    queue.enqueueWriteImage(image, CL_TRUE, origin, region, 0, 0, pixels); // want buffer-range "16 x 16 x 0"
    region[2] = 1;
    queue.enqueueWriteImage(image, CL_TRUE, origin, region, 0, 0, pixels);
}

void rarer(cl::Device &device, cl::Kernel &kernel, cl::Program &program, int *a, int *b) {
    device.getDeviceAndHostTimer();
    kernel.getSubGroupInfo<CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE>(device, cl::NDRange(64));
    kernel.enableFineGrainedSystemSVM(true);
    kernel.setSVMPointers(a, b);
    program.setSpecializationConstant(0, 1);
    cl::Platform::get();
}
