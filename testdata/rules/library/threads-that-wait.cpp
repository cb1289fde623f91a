#include <condition_variable>
#include <thread>
#include "../host.h"

void buffer_made_later(cl_context context, cl_command_queue queue, const int *data) {
    std::mutex lock;
    std::condition_variable ready;
    cl_mem buffer = nullptr;
    std::thread worker([&] {
        std::unique_lock<std::mutex> held(lock);
        ready.wait(held);
        WRITE(queue, buffer, CL_TRUE, data);
    });
    buffer = BUFFER(context);
    ready.notify_one();
    worker.join();
    clReleaseMemObject(buffer);
}
