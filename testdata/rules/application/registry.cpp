// Kernels in maps: keyed by their names, by other keys, and behind a cache whose key is a hash.
#include "../application.h"
#include <map>
#include <string>

enum class Op { Fill, Shift };
size_t hash_of(const std::string &text);

class Device {
    cl_program program;
    std::map<std::string, cl_kernel> named;
    std::map<Op, cl_kernel> by_op;
    std::map<size_t, cl_kernel> cache;

public:
    explicit Device(cl_context context);
    cl_kernel cached(const std::string &name);
    void use_named(int value);
    void use_op(int value);
    void use_cached(int value);
};

Device::Device(cl_context context) : program(built(context)) {
    for (const char *name : {"fill", "shift"}) named[name] = clCreateKernel(program, name, nullptr);
    by_op[Op::Fill] = clCreateKernel(program, "fill", nullptr);
    by_op[Op::Shift] = clCreateKernel(program, "shift", nullptr);
}

cl_kernel Device::cached(const std::string &name) {
    size_t key = hash_of(name);
    auto found = cache.find(key);
    if (found != cache.end()) return found->second;
    return cache[key] = clCreateKernel(program, name.c_str(), nullptr);
}

void Device::use_named(int value) {
    SET(named["fill"], 1, value);
    SET(named.at("shift"), 1, value); // want arg-size "'shift'"
}

void Device::use_op(int value) {
    SET(by_op[Op::Fill], 1, value);
    SET(by_op[Op::Shift], 1, value); // want arg-size "'shift'"
}

void Device::use_cached(int value) {
    SET(cached("fill"), 1, value);
    SET(cached("shift"), 1, value); // want arg-size "'shift'"
}
