// Explicit instantiations are what is analysed, with their real arguments.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

template <class T> struct Solver {
    cl::Kernel kernel;
    Solver(cl::Context context);
};

template <class T> Solver<T>::Solver(cl::Context context) {
    cl::Program program(context, "kernel void f(global TYPE *a) { a[0] = 0; }");
    if (sizeof(T) == sizeof(double)) program.build("-DTYPE=double");
    else if (sizeof(T) == sizeof(float)) program.build("-DTYPE=float");
    kernel = cl::Kernel(program, "f");
}

template struct Solver<float>;
template struct SOLVER_API Solver<double>;
extern template struct Solver<char>;

template <class T> cl::Kernel make(cl::Context context, const T *) {
    cl::Program program(context, "kernel void f(global float *a) { a[0] = 0; }");
    if (std::is_same<T, float>::value) program.build();
    return cl::Kernel(program, "f");
}

template cl::Kernel make(cl::Context, const float *);

template <int Width> cl::Kernel wide(cl::Context context) {
    cl::Program program(context, "kernel void f(global float *a) { a[0] = 0; }");
    if (Width == 4) program.build();
    return cl::Kernel(program, "f"); // want unbuilt-program "error: "
}

template cl::Kernel wide<4>(cl::Context);
template cl::Kernel wide<8>(cl::Context);
