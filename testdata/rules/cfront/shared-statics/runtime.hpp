#include <CL/opencl.hpp>

struct Runtime {
    cl::Context context{CL_DEVICE_TYPE_DEFAULT};
    static inline cl::Context member{CL_DEVICE_TYPE_DEFAULT};
    static Runtime &get() { static Runtime runtime; return runtime; }
};
inline cl::Context variable{CL_DEVICE_TYPE_DEFAULT};
inline cl::Context &first(cl_device_type type) { static cl::Context context(type); return context; }
template <int N> cl::Context &numbered() { static cl::Context context(CL_DEVICE_TYPE_DEFAULT); return context; }
static inline cl::Context &own() { static cl::Context context(CL_DEVICE_TYPE_DEFAULT); return context; }

cl::Buffer make(int kind);
