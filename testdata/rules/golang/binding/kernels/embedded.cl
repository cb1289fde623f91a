__kernel void embedded(__global float *v) {
    v[get_global_id(0) + 1] = 0; // want kernel-bounds
}
