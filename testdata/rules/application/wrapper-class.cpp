// One class wraps every kernel. Each misused kernel gets its own finding, on the line of its user.
#include "../application.h"
#include <memory>
#include <string>

class Kernel {
    cl_kernel handle;
    template <class T, class... Rest> void set(int i, const T &value, const Rest &...rest) {
        clSetKernelArg(handle, i, sizeof value, &value);
        set(i + 1, rest...);
    }
    void set(int) {}

public:
    Kernel(cl_program program, const std::string &name) : handle(clCreateKernel(program, name.c_str(), nullptr)) {}
    template <class... Args> void run(cl_command_queue queue, size_t n, const Args &...args) {
        set(0, args...);
        LAUNCH(queue, handle, n);
    }
};

struct Blend : Kernel {
    explicit Blend(cl_program program) : Kernel(program, "blend") {}
    void apply(cl_command_queue queue, cl_mem out, cl_mem in, size_t n);
};

void Blend::apply(cl_command_queue queue, cl_mem out, cl_mem in, size_t n) {
    run(queue, n, out, in, 0.5); // want arg-size "'blend'"
}

class Solver {
    cl_program program;
    Kernel fill;
    std::unique_ptr<Kernel> shift;
    Blend *blend;

public:
    explicit Solver(cl_context context);
    void step(cl_command_queue queue, cl_mem out, size_t n);
};

Solver::Solver(cl_context context) : program(built(context)), fill(program, "fill") {
    shift = std::make_unique<Kernel>(program, "shift");
    blend = new Blend(program);
}

void Solver::step(cl_command_queue queue, cl_mem out, size_t n) {
    fill.run(queue, n, out, 1);
    shift->run(queue, n, out, 1); // want arg-size "'shift'"
    blend->apply(queue, out, out, n);
}
