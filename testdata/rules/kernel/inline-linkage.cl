static inline float halve(float x) { return x / 2; }
inline float unused(float x) { return x; }
inline __attribute__((always_inline)) float expanded(float x) { return x; }
float declared(float x);
inline float declared(float x) { return x; }
extern inline float external(float x) { return x; }
inline float twice(float x) { return 2 * x; } // want inline-linkage "has no definition to link to; note 8: so is 'thrice'; help"
inline float thrice(float x) { return twice(x) + x; }

__kernel void scale(__global float *v) {
    size_t i = get_global_id(0);
    v[i] = halve(expanded(declared(external(thrice(v[i])))));
}
