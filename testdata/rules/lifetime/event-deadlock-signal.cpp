#define CL_HPP_TARGET_OPENCL_VERSION 200
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <atomic>
#include <condition_variable>
#include <future>

struct Signal {
    std::mutex mutex;
    std::condition_variable changed;
    bool done = false;
};

void sleeps(cl::CommandQueue &queue) {
    Signal signal;
    cl::Event marker;
    queue.enqueueMarkerWithWaitList(nullptr, &marker);
    marker.setCallback(CL_COMPLETE, [](cl_event, cl_int, void *data) {
        Signal *signal = static_cast<Signal *>(data);
        std::lock_guard<std::mutex> lock(signal->mutex);
        signal->done = true;
        signal->changed.notify_one();
    }, &signal);
    std::unique_lock<std::mutex> lock(signal.mutex);
    signal.changed.wait(lock, [&] { return signal.done; }); // want event-deadlock "nothing has flushed"
}

static void CL_CALLBACK set_flag(cl_event, cl_int, void *flag) { static_cast<std::atomic<bool> *>(flag)->store(true); }

void spins(cl::Context &context, bool flush) {
    cl::CommandQueue queue(context);
    std::atomic<bool> first{false}, second{false}, third{false};
    cl::Event marker;
    queue.enqueueMarkerWithWaitList(nullptr, &marker);
    marker.setCallback(CL_COMPLETE, set_flag, &first);
    while (!first.load()) {} // want event-deadlock
    queue.enqueueMarkerWithWaitList(nullptr, &marker);
    marker.setCallback(CL_COMPLETE, set_flag, &second);
    while (!second) {} // want event-deadlock
    queue.enqueueMarkerWithWaitList(nullptr, &marker);
    marker.setCallback(CL_COMPLETE, set_flag, &third);
    queue.flush();
    while (!third.load()) {}
}

void promises(cl::Context &context) {
    cl::CommandQueue queue(context);
    std::promise<void> done;
    std::future<void> future = done.get_future();
    cl::Event marker;
    queue.enqueueMarkerWithWaitList(nullptr, &marker);
    marker.setCallback(CL_COMPLETE, [](cl_event, cl_int, void *data) { static_cast<std::promise<void> *>(data)->set_value(); }, &done);
    future.wait(); // want event-deadlock
}
