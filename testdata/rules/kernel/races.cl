#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

kernel void reduction_without_first_barrier(global const float *in, global float *out, local float *s) {
    int l = get_local_id(0);
    s[l] = in[get_global_id(0)];
    for (int half_size = get_local_size(0) / 2; half_size > 0; half_size >>= 1) {
        if (l < half_size) s[l] += s[l + half_size]; // want data-race "error: work-item 0 reads 's[32]' while work-item 32 writes it"
        SYNC;
    }
    if (l == 0) out[get_group_id(0)] = s[0];
}

kernel void scan_with_one_barrier(global int *data) {
    local int s[256];
    int l = get_local_id(0);
    s[l] = data[get_global_id(0)];
    SYNC;
    for (int reach = 1; reach < 256; reach *= 2) {
        if (l >= reach) s[l] += s[l - reach]; // want data-race
        SYNC;
    }
    data[get_global_id(0)] = s[l];
}

// cllint:launch global(4096, 4096) local(16, 16) a[4096*4096] b[4096*4096] c[4096*4096] n=4096
kernel void tiles_reloaded_too_soon(global const float *a, global const float *b, global float *c, int n) {
    local float ta[16][16], tb[16][16];
    int x = get_local_id(0), y = get_local_id(1), col = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int t = 0; t < n; t += 16) {
        ta[y][x] = a[row * n + t + x]; // want data-race "writes 'ta["
        tb[y][x] = b[(t + y) * n + col];
        SYNC;
        for (int k = 0; k < 16; k++) sum += ta[y][k] * tb[k][x];
    }
    c[row * n + col] = sum;
}

kernel void transpose_without_barrier(global const float *in, global float *out, int n) {
    local float tile[16][17];
    int x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = in[get_global_id(1) * n + get_global_id(0)];
    out[(get_group_id(0) * 16 + y) * n + get_group_id(1) * 16 + x] = tile[x][y]; // want data-race "'tile[1][0]'"
}

kernel void fence_is_no_barrier(global int *data, local int *s) {
    s[get_local_id(0)] = data[get_global_id(0)];
    mem_fence(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = s[get_local_size(0) - 1 - get_local_id(0)]; // want data-race
}

kernel void table_not_ready(global const uint *table, global uint *data) {
    local uint copy[256];
    for (uint k = get_local_id(0); k < 256; k += get_local_size(0)) copy[k] = table[k];
    data[get_global_id(0)] = copy[data[get_global_id(0)] & 255]; // want data-race "warning: for some data"
}

// cllint:launch global(100000) data[100000] n=100000
kernel void smoothing_in_place(global float *data, int n) {
    int i = get_global_id(0);
    if (i > 0 && i < n - 1) data[i] = (data[i - 1] + data[i + 1]) / 2; // want data-race
}

// cllint:launch global(100000) data[100777] shift=777
kernel void shift_in_place(global float *data, int shift) {
    data[get_global_id(0)] = data[get_global_id(0) + shift]; // want data-race "'data[777]'"
}

// cllint:launch global(1000) data[1000] n=1000
kernel void reverse_in_place(global int *data, int n) {
    int i = get_global_id(0);
    data[i] = data[n - 1 - i]; // want data-race
}

// cllint:launch global(640, 480) in[640*480] out[640*480] w=640 h=480
kernel void wrong_pitch(global const float *in, global float *out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1);
    out[y * h + x] = in[y * w + x]; // want data-race "'out[480]'"
}

// cllint:launch global(4096) in[4096] bins[100]
kernel void folded(global const float *in, global float *bins) {
    bins[get_global_id(0) % 100] += in[get_global_id(0)]; // want data-race
}

// cllint:launch global(4096) pixels[4096] bins[256]
kernel void histogram(global const uchar *pixels, global uint *bins) {
    bins[pixels[get_global_id(0)]]++; // want data-race "error: "
}

kernel void local_histogram(global const uchar *pixels, global uint *bins) {
    local uint mine[256];
    int l = get_local_id(0);
    mine[l] = 0;
    SYNC;
    uchar p = pixels[get_global_id(0)];
    mine[p] = mine[p] + 1; // want data-race "warning: for some data"
    SYNC;
    atomic_add(&bins[l], mine[l]);
}

kernel void bins_cleared_too_late(global const uchar *pixels, global uint *bins) {
    local uint mine[256];
    int l = get_local_id(0);
    mine[l] = 0;
    atomic_inc(&mine[pixels[get_global_id(0)]]); // want data-race
    SYNC;
    atomic_add(&bins[l], mine[l]);
}

// cllint:launch global(1024) in[1024] count[1] limit=500
kernel void count_above(global const int *in, global int *count, int limit) {
    if (in[get_global_id(0)] > limit) (*count)++; // want data-race "for some data"
}

// cllint:launch global(1024) in[1024] best[1]
kernel void running_maximum(global const float *in, global float *best) {
    float v = in[get_global_id(0)];
    if (v > *best) *best = v; // want data-race
}

// cllint:launch global(1024) in[1024] cursor[1] kept[1024]
kernel void append_without_atomic(global const int *in, global int *cursor, global int *kept) {
    int v = in[get_global_id(0)];
    if (v & 1) {
        int at = *cursor;
        kept[at] = v;
        *cursor = at + 1; // want data-race
    }
}

// cllint:launch global(1024) local(64) in[1024] total[1]
kernel void groups_share_a_total(global const float *in, global float *total) {
    local float s[64];
    s[get_local_id(0)] = in[get_global_id(0)];
    SYNC;
    if (get_local_id(0) == 0) *total = s[0] + s[63]; // want data-race "of another group"
}

// cllint:launch global(256) local(64) a[256] b[256]
kernel void barrier_across_groups(global float *a, global float *b) {
    int i = get_global_id(0);
    a[i] = i;
    barrier(CLK_GLOBAL_MEM_FENCE);
    b[i] = a[(i + 1) % 256]; // want data-race "of another group"
}

// cllint:launch global(256) local(64) in[256] total[1]
kernel void cleared_by_the_first(global const int *in, global int *total) {
    if (get_global_id(0) == 0) *total = 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_add(total, in[get_global_id(0)]); // want data-race
}

// cllint:launch global(256) flags[256] bits[8]
kernel void packed_bits(global const int *flags, global uint *bits) {
    int i = get_global_id(0);
    bits[i / 32] |= (flags[i] != 0) << (i % 32); // want data-race
}

// cllint:launch global(64) in[64] out[64001] chunk=1000
kernel void overlapping_chunks(global const int *in, global int *out, int chunk) {
    int i = get_global_id(0);
    for (int k = 0; k <= chunk; k++) out[i * chunk + k] = in[i] + k; // want data-race "'out[1000]'"
}

// cllint:launch global(100) in[100] out[301]
kernel void overlapping_vectors(global const float4 *in, global float *out) {
    vstore4(in[get_global_id(0)], 0, out + 3 * get_global_id(0)); // want data-race
}

// cllint:launch global(256) local(64) in[256] out[256]
kernel void local_id_for_global(global const float *in, global float *out) {
    out[get_local_id(0)] = in[get_global_id(0)]; // want data-race "of another group"
}

kernel void temporary_in_local_memory(global float *data) {
    local float t;
    t = data[get_global_id(0)]; // want data-race "writes 't'"
    data[get_global_id(0)] = t * t;
}

kernel void seed_updated_early(global uint *sums, int n) {
    local uint seed;
    seed = 0;
    SYNC;
    for (int d = 0; d < 16; d++) {
        uint mine = sums[n * d + get_local_id(0)];
        sums[n * d + get_local_id(0)] = mine + seed;
        if (get_local_id(0) + 1 == n) seed += mine; // want data-race
        SYNC;
    }
}

kernel void sort_without_barrier(global int *keys, local int *s) {
    int l = get_local_id(0);
    s[l] = keys[get_global_id(0)];
    SYNC;
    for (int size = 2; size <= get_local_size(0); size <<= 1) {
        for (int step = size / 2; step > 0; step >>= 1) {
            int other = l ^ step;
            if (other > l && (s[l] > s[other]) == ((l & size) == 0)) { // want data-race
                int t = s[l];
                s[l] = s[other];
                s[other] = t;
            }
        }
        SYNC;
    }
    keys[get_global_id(0)] = s[l];
}

// cllint:launch global(64) local(64) cells[64]
kernel void flag_reset_too_soon(global int *cells) {
    local int changed;
    int l = get_local_id(0);
    do {
        if (l == 0) changed = 0; // want data-race
        SYNC;
        if (cells[l] > 1) {
            cells[l] /= 2;
            changed = 1;
        }
        SYNC;
    } while (changed);
}

// cllint:launch global(500) edges[500] force[200]
kernel void scatter_add(global const int2 *edges, global float *force) {
    int2 e = edges[get_global_id(0)];
    force[e.x] += 0.5f * e.y; // want data-race
}

typedef struct { int count; float sum; } Stats;

void record(global Stats *stats, float x) {
    stats->sum += x; // want data-race "'stats[0].sum'"
}

kernel void shared_struct(global const float *in, global Stats *stats) {
    record(stats, in[get_global_id(0)]);
}

// cllint:launch global(32, 32) m[32*32] sums[32]
kernel void row_sums(global const float *m, global float *sums) {
    sums[get_global_id(1)] += m[get_global_id(1) * 32 + get_global_id(0)]; // want data-race
}

// cllint:launch global(128) state[1] out[128]
kernel void shared_random_state(global uint *state, global uint *out) {
    uint x = *state;
    x = x * 1664525 + 1013904223;
    *state = x; // want data-race
    out[get_global_id(0)] = x;
}

kernel void count_read_too_soon(global const int *in, global int *kept, global int *counts) {
    local int count;
    if (get_local_id(0) == 0) count = 0;
    SYNC;
    int at = atomic_inc(&count);
    if (at < 16) kept[get_group_id(0) * 16 + at] = in[get_global_id(0)];
    if (get_local_id(0) == 0) counts[get_group_id(0)] = count; // want data-race "atomically updates it"
}

kernel void tiles_of_unknown_number(global const float *in, global float *out, local float *s, int n) {
    float sum = 0;
    for (int t = 0; t < n / get_local_size(0); t++) {
        s[get_local_id(0)] = in[t * get_local_size(0) + get_local_id(0)]; // want data-race
        SYNC;
        sum += s[0];
    }
    out[get_global_id(0)] = sum;
}

// cllint:launch global(256) in[256] total[1]
kernel void after_a_test_for_nan(global const float *in, global float *total) {
    float v = in[get_global_id(0)];
    if (isnan(v)) return;
    *total += v; // want data-race
}

kernel void histogram_alone(global const float *in, global uint *bins) {
    bins[(int)(in[get_global_id(0)] * 10)] += 1; // want data-race "warning: for some data"
}

// cllint:launch global(576) local(64) data[576]
kernel void odd_groups_reverse(global int *data) {
    local int line[64];
    int lane = get_local_id(0);
    line[lane] = data[get_global_id(0)];
    if (get_group_id(0) & 1)
        data[get_global_id(0)] = line[63 - lane]; // want data-race
}
