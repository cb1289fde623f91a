// A kernel alone: its host may pass any options.
__kernel void rejected(__global float *f, __global float4 *v, __global int4 *mask, int n) {
    size_t i = get_global_id(0);
    f[i] = pow(f[i], 2.0); // want mixed-overload "'2.0' is a double on a device that has doubles, where 'pow' of float and double is ambiguous"
    f[i] = clamp(f[i], 0.0, 1.0); // want mixed-overload "write 0.0f"
    f[i] = fmax(f[i] * 0.5, f[i]); // want mixed-overload
    f[i] = atan2(f[i], M_PI / n); // want mixed-overload "write M_PI_F"
    f[i] = mix(f[i], sqrt(2.0), 0.5f); // want mixed-overload
    v[i] = v[i] * 0.5; // want mixed-overload "cannot be combined with a float4"
    v[i] /= 2.0 * n; // want mixed-overload
    mask[i] = v[i] > 0.0; // want mixed-overload
    v[i] = mask[i] ? 1.0 : 0.0; // want mixed-overload
}

__kernel void everywhere(__global float *f, double d, int n) {
    size_t i = get_global_id(0);
    f[i] = pow(f[i], d); // want kernel-compile "error: 'pow' of float and double is ambiguous"
    f[i] = max(n, 0.5); // want kernel-compile "error: "
    f[i] = sqrt(n); // want kernel-compile "warning: 'sqrt' of int is ambiguous on a device with doubles"
}

#ifdef cl_khr_fp64
typedef double real;
#else
typedef float real;
#endif
#ifndef SCALE
#define SCALE 0.5
#endif

__kernel void legal(__global float *f, __global float4 *v, __global double2 *d, __global real *r, int n) {
    size_t i = get_global_id(0);
    f[i] = f[i] * 0.1 + sin(3.14159 * n) + pow(f[i], 2) + pow(2.0, n) + native_powr(f[i], 2.0);
    v[i] = clamp(v[i], 0.0, 1.0) + pow(v[i], 2.0) + (float4)(0.5) + v[i] * (float)0.5 + v[i] * native_sqrt(2.0);
    v[i] = 0.5;
    d[i] = d[i] * 0.5 + f[i];
    r[i] = fmax(r[i], 0.0f);
    v[i] *= SCALE;
}
