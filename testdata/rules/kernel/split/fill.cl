kernel void fill(global float *out, int n) {
    if (get_global_id(0) < n) out[get_global_id(0)] = 1;
}

// Its host runs one work-item, so this is no race.
kernel void tick(global float *out, int n) {
    out[0] += get_global_id(0);
}

// No host launches it, so it is checked alone, with the host's options.
kernel void spare(global float *out) {
    float window[TAPS] = {0};
    out[get_global_id(0)] = window[3]; // want kernel-bounds "'window' holds 3 floats"
}
