#include <CL/cl.h>

template <size_t... I> struct Indices {};
template <size_t N> using Below = Indices<__integer_pack(N)...>;
template <class... A> using IndicesFor = Below<sizeof...(A)>;

template <size_t... I, class... A> void set_each(cl_kernel kernel, Indices<I...>, A &...args) {
    (clSetKernelArg(kernel, I, sizeof(A), &args), ...); // want arg-size "float gain"
}
template <class... A> void set_all(cl_kernel kernel, A &...args) { set_each(kernel, IndicesFor<A...>{}, args...); }

void scale(cl_context context, cl_mem values, double gain) {
    const char *text = "kernel void scale(global float *v, float gain) { v[get_global_id(0)] *= gain; }";
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    set_all(clCreateKernel(program, "scale", NULL), values, gain);
}
