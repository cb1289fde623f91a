#define __CL_ENABLE_EXCEPTIONS
#include <CL/cl.hpp>
#include "check.h"
using namespace cl;

static const char *source = "kernel void fill(global int *v, int with) { v[get_global_id(0)] = with; }";

TEST(old_forms) {
    Context own(CL_DEVICE_TYPE_GPU);
    std::vector<Device> devices = own.getInfo<CL_CONTEXT_DEVICES>();
    CommandQueue queue(own, devices[0]);
    Program::Sources sources(1, std::make_pair(source, strlen(source)));
    Program program(own, sources);
    program.build(devices);
    Kernel kernel(program, "fill");
    Buffer buffer(own, CL_MEM_WRITE_ONLY, 64);
    KernelFunctor bound = kernel.bind(queue, NDRange(16), NullRange);
    bound(buffer, 1).wait();
    auto fill = make_kernel<Buffer &, int>(kernel);
    fill(EnqueueArgs(queue, NDRange(16)), buffer, 2);
    cl::size_t<3> region;
    region[0] = 4;
    CHECK(region[0] == 4 && region[2] == 0);
}
