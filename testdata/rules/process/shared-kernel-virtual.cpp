#include <CL/opencl.hpp>
#include <memory>
#include <thread>

struct Stage {
    virtual ~Stage() {}
    virtual void run() = 0;
};

struct Blur : Stage {
    cl::Kernel kernel;
    Blur(cl::Kernel kernel) : kernel(kernel) {}
    void run() override { kernel.setArg(0, 1); } // want shared-kernel
};

int main() {
    cl::Kernel kernel(cl::Program("kernel void blur(int radius) {}", true), "blur");
    std::vector<std::unique_ptr<Stage>> stages;
    std::vector<std::thread> threads;
    for (int i = 0; i < 3; i++) stages.push_back(std::make_unique<Blur>(kernel));
    for (auto &stage : stages) threads.push_back(std::thread([&stage] { stage->run(); }));
    for (auto &thread : threads) thread.join();
}
