#ifdef USE_DOUBLE
typedef double real;
#else
typedef float real;
#endif

__kernel void scale(__global float *data, float gain) { data[get_global_id(0)] *= gain; }
__kernel void shift(real by, __global real *data) { data[get_global_id(0)] += by; }
