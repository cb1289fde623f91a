#include "runtime.hpp"

cl::Buffer make(int kind) {
    switch (kind) {
    case 0: return cl::Buffer(Runtime::get().context, CL_MEM_READ_WRITE, 4);
    case 1: return cl::Buffer(Runtime::member, CL_MEM_READ_WRITE, 4);
    case 2: return cl::Buffer(variable, CL_MEM_READ_WRITE, 4);
    case 3: return cl::Buffer(first(CL_DEVICE_TYPE_GPU), CL_MEM_READ_WRITE, 4);
    case 4: return cl::Buffer(numbered<1>(), CL_MEM_READ_WRITE, 4);
    case 5: return cl::Buffer(CL_MEM_READ_WRITE, 4);
    }
    return cl::Buffer(own(), CL_MEM_READ_WRITE, 4);
}
