// cllint:launch global(1024) local(64) out[1000] n=1000
kernel void guard_off_by_one(global float *out, int n) {
    int i = get_global_id(0);
    if (i <= n) out[i] = 0; // want kernel-bounds "error: work-item 1000 writes 'out[1000]', but 'out' holds 1000 floats"
}

// cllint:launch global(1000192) local(256) in[1000003] out[1000003] n=1000003
kernel void forward_difference(global const float *in, global float *out, int n) {
    int i = get_global_id(0);
    if (i >= n) return;
    out[i] = in[i + 1] - in[i]; // want kernel-bounds "work-item 1000002 reads 'in[1000003]'"
}

// cllint:launch global(64) in[64] out[64]
kernel void unsigned_guard(global const float *in, global float *out) {
    size_t i = get_global_id(0);
    if (i - 1 >= 0) out[i] = in[i - 1]; // want kernel-bounds "work-item 0 reads 'in[-1]', before the start"
}

// cllint:launch global(48, 32) local(16, 16) in[40*30] out[40*30] w=40 h=30
kernel void guard_with_and(global const float *in, global float *out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= w && y >= h) return;
    out[y * w + x] = 1; // want kernel-bounds "writes 'out[1200]'"
}

// cllint:launch global(40, 30) out[40*30] w=40 h=30
kernel void transposed_pitch(global float *out, int w, int h) {
    out[get_global_id(0) * w + get_global_id(1)] = 1; // want kernel-bounds
}

// cllint:launch global(8, 6, 5) grid[8*6*5] out[8*6*5] nx=8 ny=6 nz=5
kernel void upper_face(global const float *grid, global float *out, int nx, int ny, int nz) {
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    int at = (z * ny + y) * nx + x;
    out[at] = z < nz ? grid[at + nx * ny] : 0; // want kernel-bounds "work-item (0, 0, 4) reads 'grid[240]'"
}

// cllint:launch global(100) offset(28) out[100]
kernel void with_offset(global int *out) {
    out[get_global_id(0)] = 1; // want kernel-bounds "work-item 100 writes 'out[100]'"
}

// cllint:launch global(251) in[1002] out[251]
kernel void ragged_vectors(global const float *in, global float4 *out) {
    out[get_global_id(0)] = vload4(get_global_id(0), in); // want kernel-bounds "work-item 250 reads 'in[1002]'"
}

// cllint:launch global(256) bytes[256]
kernel void wide_cast(global uchar *bytes) {
    ((global uint *)bytes)[get_global_id(0)] = 0; // want kernel-bounds "work-item 64 writes 'bytes[256]'"
}

// cllint:launch global(512) a[512*100000] sums[512] n=100000
kernel void long_loop(global const float *a, global float *sums, int n) {
    float sum = 0;
    for (int k = 0; k <= n; k++)
        sum += a[get_global_id(0) * n + k]; // want kernel-bounds "work-item 511 reads 'a[51200000]'"
    sums[get_global_id(0)] = sum;
}

// cllint:launch global(256) data[5000000] n=5000000
kernel void strided_pairs(global float *data, uint n) {
    uint i = get_global_id(0);
    while (i < n) {
        data[i + 1] = 0; // want kernel-bounds "writes 'data[5000000]'"
        i += get_global_size(0);
    }
}

// cllint:launch global(4) rows[4*1000] n=1000
kernel void unsigned_countdown(global int *rows, uint n) {
    global int *row = rows + get_global_id(0) * n;
    for (uint k = n - 1; k >= 0; k--)
        row[k] = 0; // want kernel-bounds
}

// cllint:launch global(1024) local(256) data[1024]
kernel void small_tile(global float *data) {
    local float tile[128];
    tile[get_local_id(0)] = data[get_global_id(0)]; // want kernel-bounds "work-item 128 writes 'tile[128]'"
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[0];
}

// cllint:launch global(256) local(64) data[256] scratch[16]
kernel void small_scratch(global float *data, local float *scratch) {
    scratch[get_local_id(0)] = data[get_global_id(0)]; // want kernel-bounds "'scratch' holds 16 floats"
}

// cllint:launch global(1024) local(64) partial[15]
kernel void too_few_partials(global float *partial) {
    if (get_local_id(0) == 0) partial[get_group_id(0)] = 0; // want kernel-bounds "work-item 960 writes 'partial[15]'"
}

// cllint:launch global(64) in[80] out[64] taps=9
kernel void private_window(global const float *in, global float *out, int taps) {
    float window[8];
    for (int k = 0; k < taps; k++)
        window[k] = in[get_global_id(0) + k]; // want kernel-bounds "writes 'window[8]', but 'window' holds 8 floats"
    out[get_global_id(0)] = window[0];
}

constant float weights[3] = {0.25f, 0.5f, 0.25f};

// cllint:launch global(64) out[64]
kernel void constant_table(global float *out) {
    out[get_global_id(0)] = weights[get_global_id(0) & 3]; // want kernel-bounds "work-item 3 reads 'weights[3]'"
}

typedef struct { float4 position; float mass; } Body;

float mass_of(global const Body *bodies, int i) {
    return bodies[i].mass; // want kernel-bounds "reads 'bodies[100].mass'"
}

// cllint:launch global(100) bodies[100] out[100]
kernel void through_helper(global const Body *bodies, global float *out) {
    out[get_global_id(0)] = mass_of(bodies, get_global_id(0) + 1);
}

// cllint:launch global(100) counts[10]
kernel void atomic_bins(global int *counts) {
    atomic_inc(&counts[get_global_id(0) % 11]); // want kernel-bounds "work-item 10"
}

// cllint:launch global(16) out[16] bias=NULL
kernel void null_argument(global float *out, global const float *bias) {
    out[get_global_id(0)] = bias[0]; // want kernel-bounds "'bias' is NULL"
}

// cllint:launch global(64, 48) local(16, 16) picture[60, 48]
kernel void past_the_image(write_only image2d_t picture) {
    write_imagef(picture, (int2)(get_global_id(0), get_global_id(1)), (float4)(0)); // want kernel-bounds "60 x 48 pixels"
}

// cllint:launch global(16, 16) local(16, 16) data[256]
kernel void past_the_row(global float *data) {
    local float tile[17][16];
    int x = get_local_id(0), y = get_local_id(1);
    tile[y][x + 1] = data[y * 16 + x]; // want kernel-bounds "warning: work-item (15, 0) writes element 16 of 'tile[y]'"
}

// cllint:launch global(64) in[64] out[64]
kernel void clamp_too_high(global const int *in, global int *out) {
    int i = get_global_id(0);
    out[i] = in[clamp(i + 2, 0, 64)]; // want kernel-bounds "work-item 62"
}

// cllint:launch global(64) in[64] out[64]
kernel void under_a_threshold(global const float *in, global float *out) {
    int i = get_global_id(0);
    if (in[i] > 0.1f) out[i + 4] = 1; // want kernel-bounds "warning: for some data"
}

// cllint:launch global(128) local(128) data[128]
kernel void halo(global float *data) {
    local float line[128 + 1];
    int l = get_local_id(0);
    line[l + 1] = data[l];
    if (l == 0) line[0] = 0;
    if (l == 127) line[l + 2] = 0; // want kernel-bounds "work-item 127 writes 'line[129]'"
}

// cllint:launch global(100) in[100] out[100] n=100
kernel void test_after_load(global const int *in, global int *out, int n) {
    int i = get_global_id(0), j = i;
    out[i] = in[j + 1] > 0 && j + 1 < n; // want kernel-bounds "work-item 99"
}

// cllint:launch global(60, 40) src[30*20] dst[60*40] scale=0.5
kernel void rounded_scale(global const float *src, global float *dst, float scale) {
    int x = get_global_id(0), y = get_global_id(1);
    dst[y * 60 + x] = src[(int)round(y * scale) * 30 + (int)(x * scale)]; // want kernel-bounds
}

// cllint:launch global(640) labels[640] out[640]
kernel void neighbour_of_a_labelled_cell(global const int *labels, global int *out) {
    int i = get_global_id(0);
    if (labels[i] == 0) return;
    out[i] = labels[i + 1]; // want kernel-bounds "warning: for some data, work-item 639"
}

// cllint:launch global(640) pixels[640] out[640] threshold=200
kernel void neighbour_of_a_bright_pixel(global const uchar *pixels, global int *out, int threshold) {
    int i = get_global_id(0);
    if (pixels[i] > threshold) out[i] = pixels[i + 1]; // want kernel-bounds "warning: for some data, work-item 639"
}

kernel void constant_index_alone(global float *out, int n) {
    float corner[4] = {0};
    if (get_global_id(0) < n)
        out[get_global_id(0)] = corner[4]; // want kernel-bounds "reads 'corner[4]'"
}

kernel void left_neighbour_alone(global float *data) {
    local float line[64];
    int l = get_local_id(0);
    line[l] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = line[l - 1]; // want kernel-bounds "work-item 0 reads 'line[-1]'"
}

// cllint:launch global(4096) in[4096] counts[16] bins=16
kernel void test_lets_the_bound_pass(global const int *in, global uint *counts, int bins) {
    int bin = in[get_global_id(0)];
    if (bin >= 0 && bin <= bins) atomic_inc(&counts[bin]); // want kernel-bounds "warning: for some data, work-item 0 writes 'counts[16]'"
}

// cllint:launch global(4096) in[4096] counts[16] bins=16
kernel void cut_off_at_the_bound(global const float *in, global uint *counts, int bins) {
    int bin = in[get_global_id(0)] * bins;
    if (bin < 0) bin = 0;
    if (bins < bin) bin = bins;
    atomic_inc(&counts[bin]); // want kernel-bounds "'counts[16]'"
}
