kernel void scale(global float *data, float factor) { data[get_global_id(0)] *= factor; }
kernel void shift(global float *data, float by) { data[get_global_id(0)] += by; }
kernel void clear(global float *data) {
    data[get_global_id(0)] = 0; // want kernel-bounds "error: "
}
kernel void wipe(global float *data) {
    data[get_global_id(0)] = 0; // want kernel-bounds "error: "
}
