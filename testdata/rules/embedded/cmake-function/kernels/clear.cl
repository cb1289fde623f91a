kernel void clear(global int *out) {
    out[PLACE - 1] = 0;
}
