#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

cl::Buffer make() { return cl::Buffer(CL_MEM_READ_WRITE, 16); }
