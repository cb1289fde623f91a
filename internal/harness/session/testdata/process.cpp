// Faults of the process as a whole, each with a legal twin. The argument names the case.
#include "session.h"
#include <locale>
#include <mutex>
#include <sstream>
#include <string>
#include <thread>

struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
};

static void build_with_gain(const char *text, const char *more) {
    std::ostringstream options;
    options << "-DGAIN=" << 1.5 << more;
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &status);
    need(clBuildProgram(program, 1, &device, options.str().c_str(), NULL, NULL)); // want comma locale-number
    need(clReleaseProgram(program));
}

static std::mutex lock;

// The thread that is started stands for one that runs between the two calls.
static void launch(cl_kernel kernel, cl_mem data, cl_mem interrupting) {
    need(clSetKernelArg(kernel, 0, sizeof data, &data)); // want interleaved shared-kernel
    if (interrupting) std::thread(launch, kernel, interrupting, nullptr).join();
    need(clEnqueueTask(queue, kernel, 0, NULL, NULL));
}

static void launch_locked(cl_kernel kernel, cl_mem data) {
    for (int i = 0; i < 200; i++) {
        std::lock_guard<std::mutex> held(lock);
        launch(kernel, data, nullptr);
    }
}

static struct Kept {
    cl_mem handle;
    ~Kept() {
        if (handle) clReleaseMemObject(handle); // want kept static-release
    }
} kept;

int main(int, char **argv) {
    std::string name = argv[1];
    start();
    cl_kernel kernel = build("kernel void one(global int *v) { v[0] = 1; }", "one");
    cl_mem a = buffer(4, NULL), b = buffer(4, NULL);
    std::locale::global(std::locale(std::locale::classic(), new Comma));
    if (name == "comma") build_with_gain("kernel void k(global float *v) { v[0] *= GAIN; }", "");
    if (name == "interleaved") launch(kernel, a, b);
    if (name == "kept") kept.handle = buffer(4, NULL);
    if (name == "legal") {
        std::locale::global(std::locale::classic());
        build_with_gain("kernel void k(global int2 *v) { int t[] = {PAIR}; v[0] = (int2)(PAIR) * max(t[0],1) + min(1,5); }", " -DPAIR=1,5");
        std::thread first(launch_locked, kernel, a), second(launch_locked, kernel, b);
        first.join();
        second.join();
    }
    need(clFinish(queue));
    need(clReleaseMemObject(a));
    need(clReleaseMemObject(b));
    need(clReleaseKernel(kernel));
    need(clReleaseCommandQueue(queue));
    need(clReleaseContext(context));
}
