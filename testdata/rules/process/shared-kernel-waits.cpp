#include <CL/opencl.hpp>
#include <atomic>
#include <condition_variable>
#include <future>
#include <thread>

#define RUN(kernel, data) (kernel).setArg(0, data), queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(64))
#define GIVEN cl::Kernel &kernel, cl::CommandQueue &queue, cl::Buffer &a

void counter_of_work(GIVEN) {
    std::atomic<int> next(0);
    auto work = [&] {
        while (next.fetch_add(1) < 100) RUN(kernel, a); // want shared-kernel
    };
    std::thread first(work), second(work);
    first.join();
    second.join();
}

void spin_lock(GIVEN) {
    std::atomic_flag busy;
    auto work = [&] {
        while (busy.test_and_set()) {}
        RUN(kernel, a);
        busy.clear();
    };
    std::thread first(work), second(work);
    first.join();
    second.join();
}

void signalled(GIVEN) {
    std::mutex lock;
    std::condition_variable ready;
    std::thread worker([&] {
        {
            std::unique_lock<std::mutex> held(lock);
            ready.wait(held);
        }
        RUN(kernel, a);
    });
    RUN(kernel, a);
    ready.notify_one();
    worker.join();
}

void promised(GIVEN) {
    std::promise<void> done;
    std::thread worker([&] { RUN(kernel, a); done.set_value(); });
    done.get_future().wait();
    RUN(kernel, a);
    worker.join();
}

void deferred(GIVEN) {
    auto work = [&] { RUN(kernel, a); return 1; };
    auto first = std::async(std::launch::deferred, work), second = std::async(std::launch::deferred, work);
    first.get();
    second.get();
}

void flag(GIVEN) {
    std::atomic<bool> done(false);
    std::thread([&] { RUN(kernel, a); done = true; }).detach();
    while (!done) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    RUN(kernel, a);
}

void only_the_owner(GIVEN, int owner) {
    auto work = [&](int id) {
        if (id == owner) RUN(kernel, a);
    };
    std::thread first(work, 0), second(work, 1);
    first.join();
    second.join();
}
