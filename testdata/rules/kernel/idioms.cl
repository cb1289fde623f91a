#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

float group_sum(local float *s, float mine) {
    int l = get_local_id(0);
    s[l] = mine; // want data-race "'s[0]'"
    for (int reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
        SYNC;
        if (l < reach) s[l] += s[l + reach];
    }
    SYNC;
    return s[0];
}

// cllint:launch global(256) local(64) x[256] s[64]
kernel void scratch_reused(global float *x, local float *s) {
    float v = x[get_global_id(0)];
    float mean = group_sum(s, v) / 64;
    x[get_global_id(0)] = (v - mean) / sqrt(group_sum(s, (v - mean) * (v - mean)));
}

// cllint:launch global(96) local(48) in[96] out[2] s[48]
kernel void group_is_no_power_of_two(global const int *in, global int *out, local int *s) {
    int l = get_local_id(0);
    s[l] = in[get_global_id(0)];
    for (int step = 1; step < get_local_size(0); step *= 2) {
        SYNC;
        if (l % (2 * step) == 0) s[l] += s[l + step]; // want kernel-bounds "work-item 32 reads 's[48]'"
    }
    if (l == 0) out[get_group_id(0)] = s[0];
}

// cllint:launch global(32) local(32) in[32] out[1]
kernel void unrolled_for_a_larger_group(global const int *in, global int *out) {
    local int s[256];
    int l = get_local_id(0);
    s[l] = in[l];
    for (int reach = 128; reach; reach >>= 1) {
        SYNC;
        if (l < reach) s[l] = max(s[l], s[l + reach]); // want uninit-local "'s[32]'"
    }
    if (l == 0) *out = s[0];
}

// cllint:launch global(64) local(64) starts[3] values[100] out[2]
kernel void rows_share_a_group(global const int *starts, global const float *values, global float *out) {
    local float s[64];
    int row = get_global_id(0) / 32, l = get_local_id(0);
    s[l] = 0;
    for (int j = starts[row]; j < starts[row + 1] + 4; j += 1) {
        s[l] += values[j];
        SYNC; // want barrier-divergence "for some data"
    }
}

// cllint:launch global(48, 48) local(16, 16) in[40*40] out[40*40] n=40
kernel void edge_tiles_return(global const float *in, global float *out, int n) {
    local float tile[16][16];
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= n || y >= n) return;
    tile[get_local_id(1)][get_local_id(0)] = in[y * n + x];
    SYNC; // want barrier-divergence
    out[y * n + x] = tile[0][0];
}

// cllint:launch global(64, 64) local(16, 16) in[64*64] out[64*64]
kernel void corners_never_loaded(global const float *in, global float *out) {
    local float t[18][18];
    int x = get_local_id(0) + 1, y = get_local_id(1) + 1, at = get_global_id(1) * 64 + get_global_id(0);
    t[y][x] = in[at];
    if (x == 1) t[y][0] = t[y][17] = 0;
    if (y == 1) t[0][x] = t[17][x] = 0;
    SYNC;
    float sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) sum += t[y + dy][x + dx]; // want uninit-local "'t[0][0]'"
    out[at] = sum;
}

// cllint:launch global(64, 64) local(16, 16) in[64*64] out[64*64]
kernel void tile_with_the_wrong_pitch(global const float *in, global float *out, local float *t) {
    int at = get_global_id(1) * 64 + get_global_id(0);
    t[get_local_id(1) * 8 + get_local_id(0)] = in[at]; // want data-race
    SYNC;
    out[at] = t[0];
}

// cllint:launch global(8, 8) local(8, 8) in[64] out[1]
kernel void one_leader_in_each_row(global const int *in, global int *out) {
    local int total;
    if (get_local_id(0) == 0) total = in[get_local_id(1)]; // want data-race
    SYNC;
    *out = total;
}

// cllint:launch global(128) local(128) bodies[128*8] force[128] n=1024
kernel void bodies_in_tiles(global const float4 *bodies, global float4 *force, local float4 *tile, int n) {
    float4 me = bodies[get_global_id(0)], sum = 0;
    for (int first = 0; first < n; first += get_local_size(0)) {
        tile[get_local_id(0)] = bodies[first + get_local_id(0)]; // want data-race
        SYNC;
        for (int k = 0; k < get_local_size(0); k++) sum += normalize(tile[k] - me);
    }
    force[get_global_id(0)] = sum;
}

// cllint:launch global(16, 16) d[16*16] k=3
kernel void shortest_paths(global int *d, int k) {
    int i = get_global_id(1), j = get_global_id(0), via = d[i * 16 + k] + d[k * 16 + j];
    if (via < d[i * 16 + j]) d[i * 16 + j] = via;
}

// cllint:launch global(15) m[16*16] k=0
kernel void eliminate_below_the_pivot(global float *m, int k) {
    int row = k + 1 + get_global_id(0);
    float factor = m[row * 16 + k] / m[k * 16 + k];
    for (int col = k; col < 16; col++) m[row * 16 + col] -= factor * m[k * 16 + col];
}

// cllint:launch global(16) m[16*16] k=2
kernel void scale_the_pivot_row(global float *m, int k) {
    m[k * 16 + get_global_id(0)] /= m[k * 16 + k]; // want data-race "'m[34]'"
}

// cllint:launch global(512) data[1024] span=64
kernel void butterfly(global float2 *data, uint span) {
    uint i = get_global_id(0), low = (i & ~(span - 1)) * 2 + (i & (span - 1));
    float2 a = data[low], b = data[low + span];
    data[low] = a + b;
    data[low + span] = a - b;
}

// cllint:launch global(1024) data[1024] span=64
kernel void exchange_from_both_sides(global int *data, uint span) {
    uint i = get_global_id(0);
    data[i] = min(data[i], data[i ^ span]); // want data-race
}

// cllint:launch global(100, 100) m[100*100] n=100
kernel void transpose_above_the_diagonal(global float *m, int n) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x <= y) return;
    float t = m[y * n + x];
    m[y * n + x] = m[x * n + y];
    m[x * n + y] = t;
}

// cllint:launch global(1200) in[1200] out[1200] w=40 h=30
kernel void rows_from_a_flat_id(global const float *in, global float *out, int w, int h) {
    int i = get_global_id(0), x = i % w, y = i / h;
    out[i] = in[y * w + x]; // want kernel-bounds
}

// cllint:launch global(1200) in[1200] out[1200] w=40 h=30
kernel void diagonal_neighbour(global const float *in, global float *out, int w, int h) {
    int i = get_global_id(0), x = i % w, y = i / w;
    if (x > 0 && y > 0 && x < w - 1 && y < h) out[i] = in[i + w + 1]; // want kernel-bounds
}

// cllint:launch global(51, 38) fine[101*75] coarse[51*38] w=101
kernel void odd_pyramid(global const uchar *fine, global uchar *coarse, int w) {
    int x = get_global_id(0), y = get_global_id(1);
    global const uchar *p = fine + 2 * y * w + 2 * x;
    coarse[y * 51 + x] = (p[0] + p[1] + p[w] + p[w + 1]) / 4; // want kernel-bounds
}

// cllint:launch global(32) local(32) text[32] out[32] length=70
kernel void padded_block(global const uchar *text, global uint *out, uint length) {
    uint w[16] = {0};
    ((uchar *)w)[length] = 0x80; // want kernel-bounds "'w' holds 16 uints"
    out[get_global_id(0)] = w[0];
}

// cllint:launch global(64) values[64] bins[16]
kernel void top_bin(global const float *values, global int *bins) {
    atomic_inc(&bins[(int)(clamp(values[get_global_id(0)], 0.0f, 1.0f) * 16)]); // want kernel-bounds "for some data"
}

// cllint:launch global(64) values[64] bins[16]
kernel void top_bin_clamped(global const float *values, global int *bins) {
    atomic_inc(&bins[clamp((int)(values[get_global_id(0)] * 16), 0, 15)]);
}

// cllint:launch global(64) codes[64] table[100] out[64] size=100
kernel void clamped_to_the_size(global const uint *codes, global const int *table, global int *out, uint size) {
    uint code = codes[get_global_id(0)];
    out[get_global_id(0)] = table[code & 0xffff] + table[min(code, size - 1)];
    out[get_global_id(0)] += table[min(code, size)]; // want kernel-bounds "for some data, work-item 0 reads 'table[100]'"
}

// cllint:launch global(256) local(64) in[256] out[4]
kernel void leader_serialises(global const int *in, global int *out) {
    local int total;
    for (int turn = 0; turn < 64; turn++) {
        if (get_local_id(0) == turn) total = (turn ? total : 0) + in[get_global_id(0)];
        SYNC;
    }
    if (get_local_id(0) == 0) out[get_group_id(0)] = total;
}

// cllint:launch global(256) local(64) keys[256] out[256]
kernel void scatter_by_rank(global const int *keys, global int *out) {
    local int s[64], sorted[64];
    int l = get_local_id(0), rank = 0;
    s[l] = keys[get_global_id(0)];
    SYNC;
    for (int k = 0; k < 64; k++) rank += s[k] < s[l] || s[k] == s[l] && k < l;
    sorted[rank] = s[l];
    SYNC;
    out[get_global_id(0)] = sorted[l];
}

// cllint:launch global(256) local(64) keys[256] best[4]
kernel void position_of_the_maximum(global const int *keys, global int *best) {
    local int top;
    if (get_local_id(0) == 0) top = INT_MIN;
    SYNC;
    atomic_max(&top, keys[get_global_id(0)]);
    SYNC;
    if (keys[get_global_id(0)] == top) best[get_group_id(0)] = get_global_id(0);
}

// cllint:launch global(256) local(64) keys[256] out[4]
kernel void flag_never_cleared(global const int *keys, global int *out) {
    local int found;
    if (keys[get_global_id(0)] > 0) found = 1;
    SYNC;
    if (get_local_id(0) == 0) out[get_group_id(0)] = found; // want uninit-local "'found'"
}

// cllint:launch global(256) local(64) in[256] out[4]
kernel void cleared_by_the_first_group_only(global const int *in, global int *out) {
    local int total;
    if (get_global_id(0) == 0) total = 0;
    SYNC;
    atomic_add(&total, in[get_global_id(0)]); // want uninit-local "work-item 192"
    SYNC;
    if (get_local_id(0) == 0) out[get_group_id(0)] = total;
}

// cllint:launch global(256) local(64) starts[5] lengths[4] data[999] out[999]
kernel void segment_of_each_group(global const int *starts, global const int *lengths, global const int *data, global int *out) {
    local int s[64];
    int l = get_local_id(0), first = starts[get_group_id(0)], length = lengths[get_group_id(0)];
    if (length == 0) return;
    if (l < length) s[l] = data[first + l];
    SYNC;
    if (l < length) out[first + l] = s[length - 1 - l];
}

// cllint:launch global(64) levels[64] edges[64] next[1] level=1
kernel void frontier(global int *levels, global const int *edges, global int *next, int level) {
    int i = get_global_id(0);
    if (levels[i] != level || levels[edges[i]] != 0) return;
    levels[edges[i]] = level + 1;
    *next = 1;
}

// cllint:launch global(1024) in[1024] best[1]
kernel void integer_maximum(global const int *in, global int *best) {
    int v = in[get_global_id(0)];
    if (v > *best) *best = v; // want data-race
}

// cllint:launch global(1024) in[1024] count[1] kept[1024]
kernel void count_read_back(global const int *in, global int *count, global int *kept) {
    if (in[get_global_id(0)] & 1) {
        atomic_inc(count);
        kept[*count - 1] = 1; // want data-race
    }
}

// cllint:launch global(1024) text[1024] counts[256] letters[26]
kernel void signed_bytes(global const char *text, global int *counts, global int *letters) {
    int c = text[get_global_id(0)];
    atomic_inc(&letters[c - 'a']);
    atomic_inc(&counts[c & 255]);
    atomic_inc(&counts[c]); // want kernel-bounds "for some data, work-item 0 writes 'counts[-1]'"
}

// cllint:launch global(100) packed[300]
kernel void triple_stored_as_a_vector(global float *packed) {
    *(global float3 *)(packed + 3 * get_global_id(0)) = 1; // want kernel-bounds "work-item 99 writes 'packed[300]'" want misaligned-access "work-item 1"
}

// cllint:launch global(128) local(64) arrived[1] a[128] b[128]
kernel void barrier_of_all_groups(volatile global int *arrived, global int *a, global int *b) {
    a[get_global_id(0)] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        atomic_inc(arrived);
        while (*arrived < get_num_groups(0)) {} // want spin-wait
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    b[get_global_id(0)] = a[127 - get_global_id(0)];
}

// cllint:launch global(512) local(64) data[512] used=5
kernel void only_in_odd_groups(global int *data, int used) {
    local int s[64];
    if (get_group_id(0) >= used) return;
    SYNC;
    if (get_group_id(0) & 1) {
        SYNC;
        s[get_local_id(0)] = data[get_global_id(0)];
        data[get_global_id(0)] = s[63 - get_local_id(0)]; // want data-race "work-item 64"
    }
}

// cllint:launch global(64) local(64) cells[64]
kernel void cells_change_while_neighbours_look(global int *cells) {
    local int state[65];
    int l = get_local_id(0);
    state[l] = state[64] = 0;
    SYNC;
    state[l] = cells[l];
    SYNC;
    if (state[l] == 1 && state[l + 1] != 0) state[l] = 2; // want data-race "for some data"
}
