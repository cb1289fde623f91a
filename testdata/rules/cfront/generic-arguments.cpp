// Ways to pass any arguments to a kernel.
#include <functional>
#include <tuple>
#include <variant>
#include "../host.h"

static cl_kernel scale(cl_context context) {
    const char *text = "kernel void scale(global float *v, float by, int n) { v[0] *= by + n; }";
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return clCreateKernel(program, "scale", NULL);
}

template <class T> void by_unknown_trait(cl_kernel kernel, int index, T value) {
    if constexpr (unseen::is_local<T>) clSetKernelArg(kernel, index, value, NULL);
    else clSetKernelArg(kernel, index, sizeof value, &value);
}

template <class T> requires unseen::whole<T> void by_constraint(cl_kernel kernel, int index, T value) {
    cl_int n = value;
    clSetKernelArg(kernel, index, sizeof n, &n);
}
template <class T> requires unseen::real<T> void by_constraint(cl_kernel kernel, int index, T value) {
    cl_float x = value;
    clSetKernelArg(kernel, index, sizeof x, &x);
}

void what_is_not_known_is_not_tried(cl_context context) {
    by_unknown_trait(scale(context), 1, 2.0f);
    by_constraint(scale(context), 1, 2.0);
}

struct Array {
    cl_mem memory;
    const cl_mem *handle() const { return &memory; }
};
template <class T, class = void> struct has_handle : std::false_type {};
template <class T> struct has_handle<T, std::void_t<decltype(std::declval<T>().handle())>> : std::true_type {};

template <size_t I = 0, class Tuple> void by_tuple(cl_kernel kernel, const Tuple &all) {
    if constexpr (I < std::tuple_size_v<Tuple>) {
        const auto &value = std::get<I>(all);
        if constexpr (has_handle<std::decay_t<decltype(value)>>::value) clSetKernelArg(kernel, I, sizeof(cl_mem), value.handle());
        else clSetKernelArg(kernel, I, sizeof value, &value);
        by_tuple<I + 1>(kernel, all);
    }
}

void tuples(cl_context context) {
    by_tuple(scale(context), std::make_tuple(Array{BUFFER(context)}, 2.0f, 64));
    by_tuple(scale(context), std::make_tuple(Array{BUFFER(context)}, 2.0f, (cl_long)64)); // want arg-size "argument 2"
}

template <class T> void by_tag(cl_kernel kernel, T value, std::true_type) {
    clSetKernelArg(kernel, 2, sizeof value, &value);
}
template <class T> void by_tag(cl_kernel kernel, T value, std::false_type) {
    clSetKernelArg(kernel, 1, sizeof value, &value); // want arg-size "argument 1"
}

void tags(cl_context context) {
    by_tag(scale(context), 64, std::is_integral<int>{});
    by_tag(scale(context), 2.0, std::is_integral<double>{});
}

template <class... F> struct overloaded : F... { using F::operator()...; };

void variants(cl_context context) {
    cl_kernel kernel = scale(context);
    std::variant<double, int, cl_long> argument = (cl_long)64;
    std::visit(overloaded{
        [&](double x) { clSetKernelArg(kernel, 1, sizeof x, &x); }, // want arg-size
        [&](int n) { clSetKernelArg(kernel, 2, sizeof n, &n); },
        [&](cl_long n) { clSetKernelArg(kernel, 2, sizeof n, &n); }, // want arg-size
    }, argument);
}

struct Deferred {
    std::function<void()> work;
    Deferred(std::function<void()> given) : work(given) {}
    ~Deferred() { if (work) work(); }
};

void unmapped_by_a_guard(cl_command_queue queue, cl_mem buffer) {
    int *data = MAP(queue, buffer, CL_MAP_WRITE);
    {
        Deferred unmap([&] { UNMAP(queue, buffer, data); });
        data[0] = 1;
    }
    data[1] = 1; // want use-after-unmap
}
