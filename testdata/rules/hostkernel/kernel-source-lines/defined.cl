#define VALUE 7
__kernel void fill(__global int *out) { out[get_global_id(0)] = VALUE; }
