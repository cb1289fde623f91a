#include <CL/opencl.hpp>
#include <sstream>

void build(cl::Context &context, int n) {
    cl::Program program(context, "kernel void k(global int *v) { v[get_global_id(0)] = work_group_reduce_add(1); }"); // want language-version
    std::ostringstream options;
    options << "-DN=" << n << " -DM=" << std::to_string(2 * n);
    program.build(options.str().c_str());
}
