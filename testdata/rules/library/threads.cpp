#include <CL/opencl.hpp>
#include <future>
#include <thread>
#include "../host.h"

static void upload(cl::CommandQueue queue, cl::Buffer &to, const int *from, size_t count) {
    queue.enqueueWriteBuffer(to, CL_TRUE, 0, count * sizeof(int), from); // want buffer-range
}

void too_much_in_a_thread(cl::Context &context, cl::CommandQueue &queue, const int *data) {
    cl::Buffer buffer(context, CL_MEM_READ_WRITE, BYTES);
    std::thread worker(upload, queue, std::ref(buffer), data, N + 1);
    worker.join();
}

void quarters(cl::Context &context, cl::CommandQueue &queue, const int *data) {
    cl::Buffer buffer(context, CL_MEM_READ_WRITE, BYTES);
    std::vector<std::thread> workers;
    for (int i = 0; i < 4; i++)
        workers.emplace_back([&, i] { queue.enqueueWriteBuffer(buffer, CL_TRUE, i * BYTES / 4, BYTES / 4, data); });
    for (auto &worker : workers) worker.join();
}

void mapped_by_a_task(cl::CommandQueue &queue, cl::Buffer &buffer) {
    auto mapping = std::async(std::launch::async, [&] { return MAP(queue(), buffer(), CL_MAP_WRITE); });
    int *data = mapping.get();
    queue.enqueueUnmapMemObject(buffer, data);
    data[0] = 1; // want use-after-unmap
}
