// What the bindings check for themselves does not show a failure to the user.
#include <CL/opencl.hpp>

void functor(cl::Program p, cl::CommandQueue q, cl::Buffer b) {
    cl::KernelFunctor<cl::Buffer> k(p, "k"); // want unchecked-error "warning: "
    k(cl::EnqueueArgs(q, cl::NDRange(4)), b);
}

void query(cl::Program p) {
    cl::Kernel k(p, "k"); // want unchecked-error "warning: "
    k.getInfo<CL_KERNEL_FUNCTION_NAME>();
}

cl_int checked_launch(cl::Program p, cl::CommandQueue q, cl::Buffer b) {
    cl::Kernel k(p, "k"); // want unchecked-error "note: the status of cl::Kernel::Kernel"
    k.setArg(0, b);       // want unchecked-error "note: the status of cl::Kernel::setArg"
    return q.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(4));
}
