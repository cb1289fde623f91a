// The same rules through the C++ bindings.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <numeric>
#include <thread>
#include <vector>

const size_t N = 64, BYTES = N * sizeof(int);

void adopted(cl::Context &context) {
    cl_mem raw = clCreateBuffer(context(), 0, BYTES, nullptr, nullptr);
    cl::Buffer owner(raw);
    clReleaseMemObject(raw);
} // want use-after-release "released again"

void retained(cl::Context &context) {
    cl_mem raw = clCreateBuffer(context(), 0, BYTES, nullptr, nullptr);
    cl::Buffer owner(raw, true);
    clReleaseMemObject(raw);
}

void grown(cl::Context &context, cl::CommandQueue &queue, cl::Buffer &to) {
    std::vector<int> data(N);
    cl::Buffer over(context, CL_MEM_USE_HOST_PTR, BYTES, data.data());
    data.resize(4 * N);
    queue.enqueueCopyBuffer(over, to, 0, 0, BYTES); // want host-ptr-lifetime "has grown"
    queue.finish();
}

int summed_too_early(cl::CommandQueue &queue, cl::Buffer &from) {
    std::vector<int> data(N);
    queue.enqueueReadBuffer(from, CL_FALSE, 0, BYTES, data.data());
    int sum = std::accumulate(data.begin(), data.end(), 0); // want pending-transfer "'data' is read"
    queue.finish();
    return sum;
}

void opened_by_a_thread(cl::Context &context) {
    cl::UserEvent go(context);
    std::thread opener([&] { go.setStatus(CL_COMPLETE); });
    go.wait();
    opener.join();
}

struct View {
    cl::CommandQueue queue;
    cl::Buffer buffer;
    int *data;
    View(cl::CommandQueue q, cl::Buffer b) : queue(q), buffer(b), data((int *)q.enqueueMapBuffer(b, CL_TRUE, CL_MAP_READ, 0, BYTES)) {}
    ~View() { queue.enqueueUnmapMemObject(buffer, data); }
};

int temporary_view(cl::CommandQueue &queue, cl::Buffer &buffer) {
    int first = View(queue, buffer).data[0];
    const int *data = View(queue, buffer).data;
    return first + data[1]; // want use-after-unmap
}
