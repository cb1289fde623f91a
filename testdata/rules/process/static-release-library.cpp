#include <CL/opencl.hpp>

static cl::Context context; // want static-release "assumes caller"

void start() { context = cl::Context(CL_DEVICE_TYPE_DEFAULT); }
