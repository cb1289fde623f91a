kernel void fill(global int *out) {
    out[PLACE] = 1; // want kernel-bounds "error: "
}
