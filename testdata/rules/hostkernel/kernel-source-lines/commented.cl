
__kernel void clear(__global int *out) {
    // one element each

    out[get_global_id(0)] = 0;
}
