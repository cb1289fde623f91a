// Correct: inside a loop of unknown length, a zeroed vector gets its three global sizes from a three-round loop.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <vector>

bool skipped(size_t pass);
bool ragged_groups();

void start(cl::CommandQueue &queue, cl::Kernel &kernel, const size_t *need, const std::vector<size_t> &group, size_t passes)
{
    cl::Event last;
    for (size_t p = 0; p < passes; ++p) {
        if (!skipped(p)) {
            if (!ragged_groups()) {
                std::vector<size_t> padded(3);
                for (size_t d = 0; d < 3; ++d)
                    padded[d] = (need[d] + group[d] - 1) / group[d] * group[d];
                queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(padded[0], padded[1], padded[2]),
                                           cl::NDRange(group[0], group[1], group[2]), nullptr, &last);
            }
        }
    }
}
