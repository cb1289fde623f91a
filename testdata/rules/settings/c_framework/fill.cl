kernel void fill(global real *out, real value) {
    out[get_global_id(0)] = value;
}
kernel void overrun(global real *out, int n) {
    out[get_global_id(0)] = n; // want kernel-bounds "error: "
}
kernel void race(global real *out) {
    out[get_global_id(0)] = get_global_id(1); // want data-race
}
kernel void NAMED(zero)(global real *out) { out[get_global_id(0)] = 0; }
