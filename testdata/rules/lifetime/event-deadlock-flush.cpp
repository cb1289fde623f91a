#define CL_HPP_TARGET_OPENCL_VERSION 200
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

static void CL_CALLBACK relay(cl_event, cl_int status, void *done) { static_cast<cl::UserEvent *>(done)->setStatus(status); }

void wait_until_idle(cl::Context &context, cl::CommandQueue &queue) {
    cl::UserEvent done(context);
    cl::Event marker;
    queue.enqueueMarkerWithWaitList(nullptr, &marker);
    marker.setCallback(CL_COMPLETE, relay, &done);
    done.wait(); // want event-deadlock "nothing has flushed"
}

void flushed(cl::Context &context, cl::CommandQueue &queue) {
    cl::UserEvent done(context);
    cl::Event marker;
    queue.enqueueMarkerWithWaitList(nullptr, &marker);
    marker.setCallback(CL_COMPLETE, relay, &done);
    queue.flush();
    done.wait();
}
