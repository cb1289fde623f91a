kernel void other(global int *out) {
    out[get_global_id(0) + SHIFT] = 1; // want gap "SHIFT"
}
