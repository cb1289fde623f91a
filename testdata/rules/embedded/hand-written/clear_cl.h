static const char *clear_cl =
    "kernel void clear(global int *out) { out[get_global_id(0) + SHIFT] = 1; }"; // want kernel-bounds "error: "
