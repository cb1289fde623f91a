#include "fw.hpp"

void right(fw::Gpu &gpu, fw::Buffer &data, std::vector<float> &host, size_t n) {
    fw::Kernel k = gpu.kernel("scale");
    k.arg(0, data);
    k.arg(1, 2.0f);
    k.run(n);
    k(n, host, 2.0f);
}

void wrong(fw::Gpu &gpu, fw::Buffer &data, size_t n) {
    auto k = gpu.kernel("scale");
    k.arg(0, data);
    k.arg(1, 2.0); // want arg-size "error: "
    k.run(n);
    k(n, data, 2); // want arg-type
}

void constructed(cl::Context &context) {
    cl::Buffer data(context, CL_MEM_READ_WRITE, 64);
    fw::Kernel k("clear");
    k(64, data);
}

void bindings(fw::Gpu &gpu, cl::Context &context) {
    cl::Buffer data(context, CL_MEM_READ_WRITE, 64);
    cl::Kernel k = gpu.find("wipe");
    k.setArg(0, data);
    gpu.enqueue(k, cl::NDRange(64));
}

struct Filter {
    fw::Kernel kernel;
    Filter(fw::Gpu &gpu) : kernel(gpu.kernel("shift")) {}
    void apply(fw::Buffer &data, size_t n);
};

void Filter::apply(fw::Buffer &data, size_t n) {
    kernel.arg(0, data);
    kernel.arg(1, 1.0); // want arg-size "of 'shift'"
    kernel.run(n);
}

Filter *make(fw::Gpu &gpu) { return new Filter(gpu); }
