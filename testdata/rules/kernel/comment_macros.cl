// cllint:launch global(640) in[640] out[640] -DRADIUS=2
kernel void macro_leaves_no_gap(global const float *in, global float *out) {
    out[get_global_id(0)] = in[get_global_id(0) + RADIUS]; // want kernel-bounds "work-item 638"
}
