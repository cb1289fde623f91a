#include <CL/cl.h>
#include <queue>
#include <vector>

struct Session {
    cl_command_queue queue = nullptr;

    void open(cl_context context, cl_device_id device) {
        using namespace std;
        queue = clCreateCommandQueue(context, device, 0, nullptr);
    }
};

void member(cl_context context, cl_device_id device) {
    Session session;
    session.open(context, device);
    clFinish(session.queue);
}

void parameter(cl_command_queue queue, cl_mem buffer) {
    {
        using namespace std;
        vector<float> few(4);
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 32, few.data(), 0, nullptr, nullptr); // want host-size
        clReleaseCommandQueue(queue);
    }
}
