#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <fstream>

static const char *text = R"(
kernel void fixed(global int *out) { out[get_global_id(0)] = 1; } // want kernel-bounds "assumes capacity"
kernel void rounded(global int *out) { out[get_global_id(0)] = 1; } // want kernel-bounds "warning: "
)";

int main() {
    int n;
    std::ifstream("saved.txt") >> n;
    cl::Context context(CL_DEVICE_TYPE_ALL);
    cl::CommandQueue queue(context);
    cl::Program program(context, text, true);
    cl::Buffer table(context, CL_MEM_WRITE_ONLY, 8 * sizeof(int)), data(context, CL_MEM_WRITE_ONLY, n * sizeof(int));
    cl::Kernel fixed(program, "fixed"), rounded(program, "rounded");
    fixed.setArg(0, table);
    queue.enqueueNDRangeKernel(fixed, cl::NullRange, cl::NDRange(n));
    rounded.setArg(0, data);
    queue.enqueueNDRangeKernel(rounded, cl::NullRange, cl::NDRange((n + 63) / 64 * 64), cl::NDRange(64));
    queue.finish();
}
