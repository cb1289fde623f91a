#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

kernel void stride_never_set(global const float *in, global float *out) {
    int stride, z = 0;
    out[get_global_id(0)] = in[get_global_id(0) + z * stride]; // want uninit-local "reads 'stride'"
}

kernel void maximum_never_set(global const float *in, global float *out, int n) {
    float best;
    for (int k = 0; k < n; k++)
        if (in[k] > best) best = in[k]; // want uninit-local "reads 'best'"
    out[get_global_id(0)] = best;
}

kernel void private_accumulators(global const float *in, global float *out, int n) {
    float sums[4];
    for (int k = 0; k < n; k++) sums[k & 3] += in[k]; // want uninit-local "'sums[0]'"
    out[get_global_id(0)] = sums[0];
}

// cllint:launch global(64) out[64]
kernel void set_in_one_branch(global int *out) {
    int sign;
    if (get_global_id(0) % 2) sign = -1;
    out[get_global_id(0)] = sign; // want uninit-local "work-item 0"
}

// cllint:launch global(1024) local(64) in[1000] out[16] n=1000
kernel void ragged_last_group(global const float *in, global float *out, int n) {
    local float s[64];
    int l = get_local_id(0);
    if (get_global_id(0) < n) s[l] = in[get_global_id(0)];
    SYNC;
    for (int half_size = 32; half_size > 0; half_size /= 2) {
        if (l < half_size) s[l] += s[l + half_size]; // want uninit-local "work-item 968 reads 's[40]'"
        SYNC;
    }
    if (l == 0) out[get_group_id(0)] = s[0];
}

// cllint:launch global(256) local(64) in[256] out[256]
kernel void halo_never_loaded(global const float *in, global float *out) {
    local float line[66];
    int l = get_local_id(0) + 1;
    line[l] = in[get_global_id(0)];
    SYNC;
    out[get_global_id(0)] = line[l - 1] + line[l + 1]; // want uninit-local "'line[0]'"
}

kernel void counter_never_cleared(global const int *in, global int *out) {
    local int count;
    if (in[get_global_id(0)] > 0) atomic_inc(&count); // want uninit-local "'count'"
    SYNC;
    if (get_local_id(0) == 0) out[get_group_id(0)] = count;
}

// cllint:launch global(1024) local(64) pixels[1024] bins[256]
kernel void bins_cleared_in_part(global const uchar *pixels, global uint *bins) {
    local uint mine[256];
    mine[get_local_id(0)] = 0;
    SYNC;
    atomic_inc(&mine[pixels[get_global_id(0)]]);
    SYNC;
    for (int k = get_local_id(0); k < 256; k += 64) atomic_add(&bins[k], mine[k]); // want uninit-local "'mine[64]'"
}

typedef struct { float near, far; } Range;

kernel void member_never_set(global float *out) {
    Range r;
    r.near = 1;
    out[get_global_id(0)] = r.far - r.near; // want uninit-local "'r.far'"
}

kernel void lane_never_set(global float *out) {
    float4 v;
    v.xyz = 1;
    out[get_global_id(0)] = dot(v, v); // want uninit-local "'v'"
}

// cllint:launch global(1024) local(64) in[1000] out[1000] n=1000
kernel void spare_items_compute_rubbish(global const float *in, global float *out, int n) {
    local float s[64];
    float weight;
    int i = get_global_id(0), l = get_local_id(0);
    if (i < n) s[l] = weight = in[i];
    SYNC;
    float result = s[l] * weight + s[0];
    if (i < n) out[i] = result;
}

void split(float x, float *whole, float *part) { *part = fract(x, whole); }

kernel void set_elsewhere(global const float *in, global float4 *out, int kind) {
    float whole, part, chosen, previous;
    float4 v;
    split(in[0], &whole, &part);
    if (kind == 0) chosen = 1;
    else if (kind == 1) chosen = 2;
    int nearest;
    for (int k = 0; k < 8; k++) {
        if (in[k] > 100) nearest = k;
        if (k > 0) part += previous;
        previous = in[k];
    }
    v.xyz = (float3)(whole + nearest, part, chosen);
    out[get_global_id(0)] = v;
}

kernel void filled_in_a_long_loop(global const float *in, global float *out) {
    local float table[8000];
    for (int k = get_local_id(0); k < 8000; k += get_local_size(0)) table[k] = in[k];
    SYNC;
    out[get_global_id(0)] = table[4000 + get_local_id(0)];
}

kernel void word_filled_byte_by_byte(global const uchar *in, global uint *out) {
    uint words[2];
    for (int k = 0; k < 8; k++) words[k / 4] = words[k / 4] & ~(0xffu << k % 4 * 8) | in[k] << k % 4 * 8;
    out[get_global_id(0)] = words[0] + words[1];
}

kernel void word_filled_in_two_statements(global const uchar *in, global uint *out) {
    uint word;
    for (int k = 0; k < 4; k++) {
        word &= ~(0xffu << 8 * k);
        word |= in[4 * get_global_id(0) + k] << 8 * k;
    }
    out[get_global_id(0)] = word;
}

kernel void bit_of_an_unset_word(global uint *out) {
    uint flags;
    if (flags & 1) out[get_global_id(0)] = 1; // want uninit-local
}
