#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <algorithm>
#include <array>
#include <iostream>
#include <memory>
#include <numeric>
#include <vector>

#define SET_UP cl::Context context(CL_DEVICE_TYPE_GPU); cl::CommandQueue queue(context); cl::Buffer buffer(context, CL_MEM_READ_WRITE, 256)

void adopted_and_released_by_hand() {
    SET_UP;
    cl_mem raw = clCreateBuffer(context(), 0, 16, nullptr, nullptr);
    { cl::Buffer adopted(raw); }
    clReleaseMemObject(raw); // want use-after-release
}

void retained_and_released_by_hand() {
    SET_UP;
    cl_mem raw = clCreateBuffer(context(), 0, 16, nullptr, nullptr);
    { cl::Buffer shared(raw, true); }
    clReleaseMemObject(raw);
}

void lent_handle_outlives_its_owner() {
    SET_UP;
    cl_mem lent = cl::Buffer(context, 0, 16)();
    clRetainMemObject(lent); // want use-after-release
}

void moved_from() {
    SET_UP;
    cl::Buffer taker = std::move(buffer);
    queue.enqueueFillBuffer(buffer, 0, 0, 256); // want uninit-handle
}

void reserved_is_not_sized() {
    SET_UP;
    std::vector<float> values;
    values.reserve(64);
    queue.enqueueFillBuffer(buffer, 0, 0, 256);
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, 256, values.data()); // want host-size
}

void count_for_bytes(size_t n) {
    SET_UP;
    std::vector<float> values(n);
    cl::Buffer copy(context, CL_MEM_COPY_HOST_PTR, values.size(), values.data()); // want size-unit
}

void size_of_the_vector() {
    SET_UP;
    std::vector<float> values(64);
    queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, sizeof(values), values.data()); // want size-unit
}

void read_before_the_wait() {
    SET_UP;
    std::vector<int> values(64);
    cl::Event done;
    queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, 256, values.data());
    queue.enqueueReadBuffer(buffer, CL_FALSE, 0, 256, values.data(), nullptr, &done);
    std::cout << std::accumulate(values.begin(), values.end(), 0); // want pending-transfer
    done.wait();
}

void wait_for_a_list() {
    SET_UP;
    std::vector<int> values(64);
    std::vector<cl::Event> events;
    for (size_t half = 0; half < 2; half++) {
        cl::Event event;
        queue.enqueueWriteBuffer(buffer, CL_FALSE, half * 128, 128, &values[half * 32], nullptr, &event);
        events.push_back(event);
    }
    cl::Event::waitForEvents(events);
    std::fill(values.begin(), values.end(), 1);
}

void wait_for_many(size_t rounds) {
    SET_UP;
    std::vector<int> values(64);
    std::vector<cl::Event> events(rounds);
    for (auto &event : events) queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, 256, values.data(), nullptr, &event);
    cl::WaitForEvents(events);
    values[0] = 1;
}

void source_dies_first() {
    SET_UP;
    {
        auto values = std::make_unique<int[]>(64);
        queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, 256, values.get());
    } // want pending-transfer
    queue.finish();
}

void copied_after_the_unmap() {
    SET_UP;
    queue.enqueueFillBuffer(buffer, 0, 0, 256);
    auto *mapped = static_cast<int *>(queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, 256));
    queue.enqueueUnmapMemObject(buffer, mapped);
    std::vector<int> values(mapped, mapped + 64); // want use-after-unmap
}

void sorted_through_a_read_mapping() {
    SET_UP;
    queue.enqueueFillBuffer(buffer, 0, 0, 256);
    auto *mapped = static_cast<int *>(queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, 256));
    std::sort(mapped, mapped + 64); // want map-access
    queue.enqueueUnmapMemObject(buffer, mapped);
}

void copy_past_the_end() {
    SET_UP;
    std::array<double, 64> values{};
    cl::copy(queue, values.begin(), values.end(), buffer); // want buffer-range
}

void host_memory_dies_first() {
    SET_UP;
    {
        std::vector<int> values(64);
        buffer = cl::Buffer(context, values.begin(), values.end(), false, true);
    }
    queue.enqueueFillBuffer(buffer, 0, 0, 256); // want host-ptr-lifetime
}

void never_built() {
    SET_UP;
    cl::Program program(context, "kernel void k() {}");
    cl::Kernel kernel(program, "k"); // want unbuilt-program
}

void no_profiling() {
    SET_UP;
    cl::Event event;
    queue.enqueueFillBuffer(buffer, 0, 0, 256, nullptr, &event);
    event.wait();
    std::cout << event.getProfilingInfo<CL_PROFILING_COMMAND_END>(); // want profiling
}

void narrow_answer() {
    cl_uint bytes;
    cl::Device::getDefault().getInfo(CL_DEVICE_GLOBAL_MEM_SIZE, &bytes); // want info-size
}

int main() {
    SET_UP;
    cl::Buffer other(CL_MEM_READ_WRITE, 256);
    queue.enqueueFillBuffer(other, 0, 0, 256); // want context-mismatch
}

void image_region() {
    SET_UP;
    cl::Image2D image(context, CL_MEM_READ_ONLY, cl::ImageFormat(CL_R, CL_FLOAT), 8, 4);
    std::vector<float> pixels(32);
    queue.enqueueWriteImage(image, CL_TRUE, {0, 0, 0}, {4, 8, 1}, 0, 0, pixels.data()); // want buffer-range
}

void buffers_in_a_vector() {
    SET_UP;
    std::vector<cl::Buffer> buffers(2);
    for (size_t i = 0; i < buffers.size(); i++) buffers[i] = cl::Buffer(context, 0, 16);
    std::swap(buffers[0], buffer);
    queue.enqueueFillBuffer(buffers[0], 0, 0, 256);
    queue.enqueueFillBuffer(buffers[1], 0, 0, 256); // want buffer-range
}
