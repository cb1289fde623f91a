// A caller that was not updated for a new parameter does not compile, and proves nothing about the callee.
#include <CL/cl.h>

struct Device {
    cl_context context;
    cl_command_queue queue;
};

static void drain(int stage, Device &device, cl_int status, bool verbose = false) { clFinish(device.queue); }

int main() {
    Device device = {};
    cl_int status;
    drain(1, status, true);
}
