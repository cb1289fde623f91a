#include <CL/opencl.hpp>
#include <future>
#include <map>
#include <mutex>
#include <shared_mutex>
#include <thread>

#define RUN(kernel, data) (kernel).setArg(0, data), queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(64))
#define GIVEN cl::Program &program, cl::CommandQueue &queue, cl::Buffer &a, cl::Buffer &b

template <class Work> static void in_threads(int n, Work work) {
    std::vector<std::thread> threads;
    for (int i = 0; i < n; i++) threads.emplace_back(work, i);
    for (auto &thread : threads) thread.join();
}

void copies(GIVEN, int n) {
    cl::Kernel kernel(program, "step");
    in_threads(n, [kernel, &queue, &a](int) mutable { RUN(kernel, a); }); // want shared-kernel "warning: two threads can set arguments of 'kernel'"
}

struct Filter {
    cl::Kernel kernel;
    cl::CommandQueue queue;
    void apply(cl::Buffer data) { RUN(kernel, data); } // want shared-kernel
};
void member(GIVEN) {
    Filter filter{cl::Kernel(program, "step"), queue};
    auto first = std::async(std::launch::async, &Filter::apply, &filter, a);
    auto second = std::async(std::launch::async, &Filter::apply, &filter, b);
    first.get();
    second.get();
}

void functor(GIVEN) {
    cl::KernelFunctor<cl::Buffer> step(program, "step");
    in_threads(2, [&](int) { step(cl::EnqueueArgs(queue, cl::NDRange(64)), a); }); // want shared-kernel
}

void cached(GIVEN) {
    std::mutex lock;
    std::map<std::string, cl::Kernel> cache;
    in_threads(2, [&](int) {
        std::unique_lock<std::mutex> held(lock);
        if (!cache.count("step")) cache["step"] = cl::Kernel(program, "step");
        cl::Kernel kernel = cache["step"];
        held.unlock();
        RUN(kernel, a); // want shared-kernel
    });
}

void guard_without_a_name(GIVEN) {
    cl::Kernel kernel(program, "step");
    std::mutex lock;
    in_threads(2, [&](int) {
        std::lock_guard<std::mutex>{lock};
        RUN(kernel, a); // want shared-kernel
    });
}

void guards(GIVEN, int n) {
    cl::Kernel kernel(program, "step");
    std::mutex lock, other;
    std::jthread first([&] { std::lock_guard held(lock); RUN(kernel, a); });
    std::jthread second([&] { std::scoped_lock held(other, lock); RUN(kernel, b); });
    std::jthread third([&] { std::unique_lock<std::mutex> held(lock, std::defer_lock); held.lock(); RUN(kernel, b); });
    std::jthread moved([&] { std::unique_lock<std::mutex> held; held = std::unique_lock<std::mutex>(lock); RUN(kernel, b); });
    std::jthread fourth([&] { lock.lock(); RUN(kernel, b); lock.unlock(); });
}

void unknown_guard(GIVEN, QMutex &lock) {
    cl::Kernel kernel(program, "step");
    in_threads(2, [&](int) { QMutexLocker held(&lock); RUN(kernel, a); });
}

void one_each(GIVEN, int n) {
    std::vector<cl::Kernel> kernels;
    for (int i = 0; i < n; i++) kernels.emplace_back(program, "step");
    in_threads(n, [&](int i) { RUN(kernels[i], a); });
    in_threads(n, [&](int) { cl::Kernel kernel(program, "step"); RUN(kernel, a); });
    in_threads(n, [&](int) { thread_local cl::Kernel kernel(program, "step"); RUN(kernel, a); });
}

void by_thread_id(GIVEN) {
    std::mutex lock;
    std::map<std::thread::id, cl::Kernel> kernels;
    in_threads(2, [&](int) {
        lock.lock();
        auto id = std::this_thread::get_id();
        if (!kernels.count(id)) kernels[id] = cl::Kernel(program, "step");
        cl::Kernel kernel = kernels[id];
        lock.unlock();
        RUN(kernel, a);
    });
}

void pool(GIVEN) {
    std::mutex lock;
    std::vector<cl::Kernel> idle{cl::Kernel(program, "step"), cl::Kernel(program, "step")};
    in_threads(2, [&](int) {
        for (int round = 0; round < 4; round++) {
            lock.lock();
            cl::Kernel kernel = idle.front();
            idle.erase(idle.begin());
            lock.unlock();
            RUN(kernel, a);
            std::lock_guard<std::mutex> held(lock);
            idle.push_back(kernel);
        }
    });
}

void one_after_another(GIVEN) {
    cl::Kernel kernel(program, "step");
    auto work = [&] { RUN(kernel, a); };
    std::thread(work).join();
    { std::jthread joined(work); }
    std::async(std::launch::async, work);
    std::async(work).wait();
    auto kept = std::async(work);
    kept.get();
    work();
}

void set_up_once(GIVEN) {
    cl::Kernel kernel(program, "step");
    std::once_flag once;
    std::mutex lock;
    in_threads(2, [&](int) {
        std::call_once(once, [&] { kernel.setArg(1, b); });
        std::lock_guard<std::mutex> held(lock);
        RUN(kernel, a);
    });
}

void deduced_guards(GIVEN, int n) {
    cl::Kernel kernel(program, "step");
    std::mutex common;
    in_threads(n, [&](int) {
        std::unique_lock held(common);
        RUN(kernel, a);
    });
    in_threads(n, [&](int) {
        std::mutex own;
        std::scoped_lock held(own);
        RUN(kernel, a); // want shared-kernel "each holds a different lock"
    });
}

void readers(GIVEN, int n) {
    cl::Kernel kernel(program, "step");
    std::shared_mutex lock;
    in_threads(n, [&](int) {
        std::shared_lock<std::shared_mutex> held(lock);
        RUN(kernel, a); // want shared-kernel "held for reading"
    });
}

void reader_and_writer(GIVEN) {
    cl::Kernel kernel(program, "step");
    std::shared_mutex lock;
    std::jthread reader([&] {
        std::shared_lock held(lock);
        RUN(kernel, a);
    });
    std::unique_lock held(lock);
    RUN(kernel, b);
}
