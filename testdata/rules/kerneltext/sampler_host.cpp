#include <CL/opencl.hpp>

static const char *source =
    "kernel void labels(read_only image2d_t in, sampler_t s, global uint4 *out) {\n"
    "    out[get_global_id(0)] = read_imageui(in, s, (float2)(get_global_id(0), 0));\n" // want sampler-mismatch "which a read of integers cannot"
    "}\n";

void label(cl::Context &context, cl::CommandQueue &queue, cl::Image2D &image, cl::Buffer &out) {
    cl::Program program(context, source, true);
    cl::Kernel kernel(program, "labels");
    cl::Sampler sampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR);
    kernel.setArg(0, image);
    kernel.setArg(1, sampler);
    kernel.setArg(2, out);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(64));
}
