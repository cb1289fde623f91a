#include <CL/cl.h>
#include <algorithm>
#include <array>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <map>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

static cl_kernel build(cl_context context, const char *text, size_t length) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, length ? &length : nullptr, nullptr);
    clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr);
    return clCreateKernel(program, "scale", nullptr);
}

void by_lines(cl_context context) {
    std::ifstream in("scale.cl");
    std::stringstream all;
    for (std::string line; std::getline(in, line);) all << line << "\n";
    const std::string text = all.str();
    clSetKernelArg(build(context, text.c_str(), 0), 2, 4, nullptr); // want arg-index
}

void into_a_vector(cl_context context) {
    std::ifstream in("scale.cl", std::ios::binary | std::ios::ate);
    std::vector<char> text(static_cast<size_t>(in.tellg()) + 1);
    in.seekg(0);
    if (!in.read(text.data(), text.size() - 1)) return;
    clSetKernelArg(build(context, text.data(), 0), 1, 8, &text[0]); // want arg-size
}

void without_a_terminator(cl_context context) {
    std::ifstream in("scale.cl");
    std::vector<char> bytes{std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>()};
    const char *text = bytes.data();
    clCreateProgramWithSource(context, 1, &text, nullptr, nullptr); // want kernel-source
}

void address_of_a_string(cl_context context) {
    std::string text = "kernel void k() {}";
    clCreateProgramWithSource(context, 1, (const char **)&text, nullptr, nullptr); // want handle-type
}

void queries(cl_platform_id platform, cl_program program) {
    cl_uint count = 0;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    std::vector<cl_device_id> devices(count);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
    for (cl_device_id device : devices) {
        size_t size;
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
        std::string log(size, '\0');
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, &log[0], nullptr);
        log.resize(size - 1);
        std::cerr << log;
    }
    std::string name;
    name.reserve(64);
    clGetDeviceInfo(devices.front(), CL_DEVICE_NAME, 64, &name[0], nullptr); // want info-size
}

void owners(cl_context context, cl_command_queue queue) {
    using Buffer = std::shared_ptr<std::remove_pointer<cl_mem>::type>;
    std::map<std::string, Buffer> pool;
    pool["a"] = Buffer(clCreateBuffer(context, 0, 16, nullptr, nullptr), clReleaseMemObject);
    cl_mem lent = pool.at("a").get();
    const int zero = 0;
    clEnqueueFillBuffer(queue, lent, &zero, 4, 0, 16, 0, nullptr, nullptr);
    pool.erase("a");
    clEnqueueFillBuffer(queue, lent, &zero, 4, 0, 16, 0, nullptr, nullptr); // want use-after-release
}

struct Deferred {
    std::function<void()> action;
    ~Deferred() { action(); }
};

void deferred(cl_context context) {
    cl_mem buffer = clCreateBuffer(context, 0, 16, nullptr, nullptr);
    { Deferred release{[=] { clReleaseMemObject(buffer); }}; }
    clReleaseMemObject(buffer); // want use-after-release
}

void erased(cl_context context) {
    std::vector<cl_mem> buffers;
    for (int i = 0; i < 3; i++) buffers.push_back(clCreateBuffer(context, 0, 16, nullptr, nullptr));
    clReleaseMemObject(buffers[1]);
    buffers.erase(buffers.begin()); // want lost-handle
    std::for_each(buffers.begin(), buffers.end(), clReleaseMemObject); // want use-after-release
}

void filled_past_a_mapping(cl_context context, cl_command_queue queue, size_t n) {
    cl_mem buffer = clCreateBuffer(context, 0, n * sizeof(float), nullptr, nullptr);
    auto *mapped = static_cast<float *>(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, n * sizeof(float), 0, nullptr, nullptr, nullptr));
    std::iota(mapped, mapped + n, 0.0f);
    std::fill_n(mapped, n + 1, 1.0f); // want host-size
    clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr);
}

void work_sizes(cl_command_queue queue, cl_kernel kernel) {
    const std::array<size_t, 2> global{64, 48};
    const std::vector<size_t> local = {16, 32};
    clEnqueueNDRangeKernel(queue, kernel, global.size(), nullptr, global.data(), local.data(), 0, nullptr, nullptr); // want work-size
}

void cleared_while_pending(cl_command_queue queue, cl_mem buffer) {
    std::vector<float> values(64);
    clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 256, values.data(), 0, nullptr, nullptr);
    values.assign(64, 1.0f); // want pending-transfer
    clFinish(queue);
}

void moved_while_pending(cl_command_queue queue, cl_mem buffer, size_t n) {
    std::vector<float> values(n);
    clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, n * sizeof(float), values.data(), 0, nullptr, nullptr);
    std::vector<float> moved = std::move(values);
    clFinish(queue);
    std::cout << *std::max_element(moved.begin(), moved.end());
}

template <class T> struct Aligned : std::allocator<T> {};

void own_allocator(cl_context context, cl_command_queue queue) {
    std::vector<float, Aligned<float>> values(16);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 16 * sizeof(double), values.data(), nullptr); // want host-size
    clReleaseMemObject(buffer);
}
