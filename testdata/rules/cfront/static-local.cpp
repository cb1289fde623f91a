// A static local is constructed once, also where loops make the analysis lose count.
#include <CL/cl.h>
#include <stdexcept>

size_t slots();
cl_context sharedContext();
cl_device_id sharedDevice();

struct Session {
    cl_command_queue queue = nullptr;
    explicit Session(size_t slot) {
        if (!(slot < slots())) throw std::runtime_error("no such slot");
        queue = clCreateCommandQueue(sharedContext(), sharedDevice(), 0, nullptr);
    }
};

void drain(size_t slot) {
    static Session session(slot);
    clFinish(session.queue);
}

void drainStrips(size_t strips, size_t slot) {
    for (int strip = 0; strip < strips; ++strip) drain(slot);
}

void drainTwice(int strips, int slot) {
    for (int pass = 0; pass < 2; ++pass) drainStrips(strips, slot);
}

static void scratch(cl_context context) {
    static cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr);
    clReleaseMemObject(buffer); // want use-after-release
}

void releaseTwice(cl_context context) {
    scratch(context);
    scratch(context);
}
