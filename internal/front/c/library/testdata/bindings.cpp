#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include "check.h"

static const char *source = "kernel void scale(global float *v, float by, local float *room) { v[get_global_id(0)] *= by; }";

TEST(answers) {
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    std::vector<cl::Device> devices;
    for (auto &platform : platforms) platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    cl::Device device = cl::Device::getDefault();
    auto name = device.getInfo<CL_DEVICE_NAME>();
    auto memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
    auto sizes = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    CHECK(__is_same(decltype(name), std::string) && sizeof memory == 8 && sizeof sizes[0] == sizeof(size_t));
    cl::Context own(device);
    cl::CommandQueue queue(own, own.getInfo<CL_CONTEXT_DEVICES>()[0], cl::QueueProperties::Profiling | cl::QueueProperties::None);
    cl::Context same = queue.getInfo<CL_QUEUE_CONTEXT>();
    cl::Program program(same, cl::Program::Sources{source});
    program.build({device}, "-DN=1");
    std::string log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device);
    cl::Kernel kernel(program, "scale");
    CHECK(sizeof kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device) == sizeof(size_t));
}

TEST(functors_and_defaults) {
    std::vector<float> values(64, 1.0f);
    cl::Buffer buffer(values.begin(), values.end(), false);
    cl::KernelFunctor<cl::Buffer, float, cl::LocalSpaceArg> scale(cl::Program(source, true), "scale");
    cl::Event first = scale(cl::EnqueueArgs(cl::NDRange(64)), buffer, 2.0f, cl::Local(16));
    scale(cl::EnqueueArgs(first, cl::NDRange(64), cl::NDRange(8)), buffer, 2.0f, cl::Local(16)).wait();
    cl::copy(buffer, values.begin(), values.end());
    CHECK(!__cllint_is_constant(values[0]));
    CHECK(cl::finish() == CL_SUCCESS);
}

TEST(events_and_maps) {
    cl::Context own(context, true);
    cl::CommandQueue queue(own, CL_QUEUE_PROFILING_ENABLE);
    std::vector<cl::Buffer> buffers;
    for (int i = 0; i < 2; i++) buffers.emplace_back(own, CL_MEM_READ_WRITE, 64);
    std::vector<cl::Event> events(2);
    float host[16] = {};
    queue.enqueueWriteBuffer(buffers[0], CL_FALSE, 0, sizeof host, host, nullptr, &events[0]);
    queue.enqueueFillBuffer(buffers[1], 0.0f, 0, 64, nullptr, &events[1]);
    cl::Event copied;
    queue.enqueueCopyBuffer(buffers[0], buffers[1], 0, 0, 64, &events, &copied);
    cl::WaitForEvents({copied});
    CHECK(sizeof copied.getProfilingInfo<CL_PROFILING_COMMAND_END>() == 8);
    void *mapped = queue.enqueueMapBuffer(buffers[1], CL_TRUE, CL_MAP_READ, 0, 64);
    CHECK(__cllint_block_size(mapped) == 64);
    queue.enqueueUnmapMemObject(buffers[1], mapped);
    cl::Buffer other = buffers[0];
    buffers.clear();
    cl_buffer_region region = {0, 32};
    cl::Buffer part = other.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    queue.enqueueReadBuffer(part, CL_TRUE, 0, 32, host);
}

TEST(images) {
    cl::Context own(context, true);
    cl::CommandQueue queue(own);
    std::vector<cl_uchar> pixels(8 * 4 * 4);
    cl::Image2D image(own, CL_MEM_COPY_HOST_PTR, cl::ImageFormat(CL_RGBA, CL_UNORM_INT8), 8, 4, 0, pixels.data());
    cl::array<cl::size_type, 3> region = {8, 4, 1};
    CHECK(queue.enqueueReadImage(image, CL_TRUE, {0, 0, 0}, region, 0, 0, pixels.data()) == CL_SUCCESS);
    std::array<cl::size_type, 2> corner = {0, 0}, extent = {8, 4};
    queue.enqueueWriteImage(image, CL_TRUE, corner, extent, 0, 0, pixels.data());
    queue.enqueueWriteImage(image, CL_TRUE, {{0, 0, 0}}, {{8, 4, 1}}, 0, 0, pixels.data());
    cl::NDRange range = extent;
    CHECK(range.dimensions() == 2 && range[1] == 4);
    cl::Sampler sampler(own, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
}

TEST(shared_virtual_memory) {
    cl::coarse_svm_vector<float> values(64, 1.0f);
    cl::KernelFunctor<cl::coarse_svm_vector<float> &, float, cl::LocalSpaceArg> scale(cl::Program(source, true), "scale");
    cl::unmapSVM(values);
    scale(cl::EnqueueArgs(cl::NDRange(64)), values, 2.0f, cl::Local(16));
    CHECK(cl::mapSVM(values) == CL_SUCCESS);
}
