// cllint:launch global(64) c[64*64] n=64 // want work-dim "launched in 1 dimension, but indexes by get_global_id(1)"
kernel void one_column_only(global float *c, int n) {
    int i = get_global_id(0), j = get_global_id(1);
    if (i < n && j < n) c[i * n + j] = 0;
}

// cllint:launch global(8, 8) volume[8*8*8] // want work-dim "launch it in 3 dimensions"
kernel void one_slice_only(global float *volume) {
    volume[(get_global_id(2) * 8 + get_global_id(1)) * 8 + get_global_id(0)] = 0;
}

// cllint:launch global(40*30) out[40*30] // want work-dim
kernel void flat_launch_of_a_square(global float *out, write_only image2d_t unused) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < 40 && y < 30) out[y * 40 + x] = 0;
}

// cllint:launch global(64, 4) out[256] // want work-dim "never asks for an id in dimension 1"
kernel void rows_ignored(global float *out) {
    out[get_global_id(0)] = 0;
}

// cllint:launch global(64) out[256]
// cllint:launch global(64, 4) out[256]
kernel void any_dimensions(global float *out) {
    out[(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)] = 0;
}

// cllint:launch global(64) out[256] w=64 h=1
kernel void single_row(global float *out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < w && y < h) out[y * w + x] = 0;
}

// cllint:launch global(64, 1) out[64]
kernel void flat_second_dimension(global float *out) {
    out[get_global_id(0)] = 0;
}

// cllint:launch global(960) local(64) out[1000] n=1000 // want work-coverage "only to 960 in dimension 0, but its guard goes up to 1000"
kernel void rounded_down(global float *out, int n) {
    if (get_global_id(0) >= n) return;
    out[get_global_id(0)] = 0;
}

// cllint:launch global(16) local(16) out[1000] n=1000 // want work-coverage
kernel void groups_given_for_items(global float *out, int n) {
    int i = get_group_id(0) * get_local_size(0) + get_local_id(0);
    if (i < n) out[i] = 0;
}

// cllint:launch global(999) out[1000] n=1000 // want work-coverage
kernel void one_short(global float *out, int n) {
    if (get_global_id(0) < n) out[get_global_id(0)] = 0;
}

// cllint:launch global(32, 48) out[48, 32] // want work-coverage "look swapped"
kernel void swapped_image(write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x < get_image_width(out) && at.y < get_image_height(out)) write_imagef(out, at, (float4)(0));
}

// cllint:launch global(64) out[1000] n=1000
kernel void strided(global float *out, int n) {
    if (get_global_id(0) >= n) return;
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) out[i] = 0;
}

// cllint:launch global(500) out[1000] n=1000
kernel void two_each(global float *out, int n) {
    int i = get_global_id(0);
    if (i < n) out[i] = 0;
    if (i + get_global_size(0) < n) out[i + get_global_size(0)] = 0;
}

// cllint:launch global(250) out[1000] n=1000
kernel void four_each(global float *out, int n) {
    int i = 4 * get_global_id(0);
    if (i < n) vstore4((float4)(0), 0, out + i);
}

// cllint:launch global(100) out[1000] n=1000 first=0
kernel void one_batch(global float *out, int n, int first) {
    int i = first + get_global_id(0);
    if (i < n) out[i] = 0;
}

// cllint:launch global(500) data[1000] n=1000
kernel void mirrored_halves(global float *data, int n) {
    int i = get_global_id(0);
    if (i < n) {
        data[i] = 1;
        data[n - 1 - i] = 2;
    }
}
