kernel void sink(global const int *in, global int *out) {
    *out = in[get_global_id(0)]; // want data-race "assumes launch-size 1: 'sink' is launched with more than one work-item"
}

// cllint:launch global(64)
kernel void sink_with_a_launch(global const int *in, global int *out) {
    *out = in[get_global_id(0)]; // want data-race "error: "
}

// Its groups may be single rows.
kernel void row_sums(global const float *in, global float *out, local float *part) {
    int col = get_global_id(0), row = get_global_id(1);
    part[col] = in[row * 4 + col];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (col == 0) out[row] = part[0] + part[1];
}

kernel void row_sums_without_a_barrier(global const float *in, global float *out, local float *part) {
    int col = get_global_id(0), row = get_global_id(1), at = row * get_global_size(0) + col;
    part[at] = in[at];
    out[at] = part[0]; // want data-race "error: "
}

// cllint:launch global(1024)
kernel void group_of_the_driver(global int *out) {
    int own[16];
    own[get_local_id(0)] = 1; // want kernel-bounds "assumes group-size 24: the driver chooses groups such as 256"
}

// cllint:launch global(1024)
kernel void wrong_in_any_group(global int *out) {
    int own[16];
    own[get_local_id(0) + 16] = 1; // want kernel-bounds "error: "
}

kernel void barrier_behind_a_switch(global int *data, local int *s) {
    s[get_local_id(0)] = data[get_global_id(0)];
#ifndef IN_LOCK_STEP
#ifdef SAFE
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
#endif
    data[get_global_id(0)] = s[0]; // want data-race "assumes kernel-switch 39"
}

kernel void switch_cures_nothing(global int *data, local int *s) {
    s[get_local_id(0)] = data[get_global_id(0)];
#ifdef DOUBLED
    s[get_local_id(0)] *= 2;
#endif
    data[get_global_id(0)] = s[0]; // want data-race "warning: "
}

kernel void halo_of_unknown_width(global int *data, local int *s, int halo) {
    int l = get_local_id(0);
    s[l] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    s[l + halo] = data[get_global_id(0)];
    if (halo < 8) data[get_global_id(0)] = s[l]; // want data-race "assumes kernel-argument"
}

// cllint:launch global(64) local(64)
kernel void behind_an_uncomputed_test(global int *data, local int *s) {
    s[get_local_id(0)] = 1;
    if (tgamma(3.0f) >= 0) data[get_global_id(0)] = s[0]; // want data-race "assumes kernel-path"
}
