__kernel void two(__global int *out) { // want gap "not known"
    // one element each
    out[get_global_id(0)] = 2;
}
