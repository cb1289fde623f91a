__kernel void read(__global float *v) {
    v[get_global_id(0) * STEP] = 0; // want kernel-bounds
}
