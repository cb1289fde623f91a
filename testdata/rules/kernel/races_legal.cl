#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

kernel void reduction(global const float *in, global float *out, local float *s, int n) {
    int l = get_local_id(0);
    float sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) sum += in[i];
    s[l] = sum;
    for (int half_size = get_local_size(0) / 2; half_size > 0; half_size >>= 1) {
        SYNC;
        if (l < half_size) s[l] += s[l + half_size];
    }
    if (l == 0) out[get_group_id(0)] = s[0];
}

// cllint:launch global(512) local(128) data[1024] s[256]
kernel void work_efficient_scan(global int *data, local int *s) {
    int l = get_local_id(0), n = 2 * get_local_size(0), step = 1;
    vstore2(vload2(get_global_id(0), data), l, s);
    for (int d = n >> 1; d > 0; d >>= 1, step *= 2) {
        SYNC;
        if (l < d) s[step * (2 * l + 2) - 1] += s[step * (2 * l + 1) - 1];
    }
    if (l == 0) s[n - 1] = 0;
    for (int d = 1; d < n; d *= 2) {
        step >>= 1;
        SYNC;
        if (l < d) {
            int a = step * (2 * l + 1) - 1, b = a + step, t = s[a];
            s[a] = s[b];
            s[b] += t;
        }
    }
    SYNC;
    vstore2(vload2(l, s), get_global_id(0), data);
}

// cllint:launch global(256) local(256) data[256]
kernel void double_buffered_scan(global int *data) {
    local int a[256], b[256];
    local int *from = a, *to = b;
    int l = get_local_id(0);
    from[l] = data[l];
    SYNC;
    for (int reach = 1; reach < 256; reach <<= 1) {
        to[l] = from[l] + (l >= reach ? from[l - reach] : 0);
        SYNC;
        local int *t = from;
        from = to;
        to = t;
    }
    data[l] = from[l];
}

// cllint:launch global(1008, 1008) local(16, 16) a[1000*1000] b[1000*1000] c[1000*1000] n=1000
kernel void tiled_product(global const float *a, global const float *b, global float *c, int n) {
    local float ta[16][16], tb[16][16];
    int x = get_local_id(0), y = get_local_id(1), col = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int t = 0; t < n; t += 16) {
        ta[y][x] = row < n && t + x < n ? a[row * n + t + x] : 0;
        tb[y][x] = col < n && t + y < n ? b[(t + y) * n + col] : 0;
        SYNC;
        for (int k = 0; k < 16; k++) sum += ta[y][k] * tb[k][x];
        SYNC;
    }
    if (row < n && col < n) c[row * n + col] = sum;
}

// cllint:launch global(1024) in[1024] any[1] width[1]
kernel void same_value(global const int *in, global int *any, global int *width) {
    if (*any) return;
    if (in[get_global_id(0)] > 1) *any = 1;
    *width = get_global_size(0);
}

kernel void everyone_stores_then_reads(global const float *scale, global float *data) {
    local float factor;
    factor = *scale;
    data[get_global_id(0)] *= factor;
}

// cllint:launch global(1024) keys[1024] where[1] key=2
kernel void one_match(global const int *keys, global int *where, int key) {
    if (keys[get_global_id(0)] == key) *where = get_global_id(0);
}

// cllint:launch global(1024) order[1024] in[1024] out[1024]
kernel void permute(global const int *order, global const float *in, global float *out) {
    out[order[get_global_id(0)]] += in[get_global_id(0)];
}

// cllint:launch global(64, 64) grid[64*64] colour=1
kernel void red_black(global float *grid, int colour) {
    int x = get_global_id(0), y = get_global_id(1), at = y * 64 + x;
    if (x == 0 || y == 0 || x == 63 || y == 63 || (x + y) % 2 != colour) return;
    grid[at] = (grid[at - 1] + grid[at + 1] + grid[at - 64] + grid[at + 64]) / 4;
}

// cllint:launch global(1000) data[1000] n=1000
kernel void reverse_by_halves(global int *data, int n) {
    int i = get_global_id(0);
    if (i >= n / 2) return;
    int t = data[i];
    data[i] = data[n - 1 - i];
    data[n - 1 - i] = t;
}

kernel void histogram(global const uchar *pixels, global uint *bins) {
    local uint mine[256];
    for (int k = get_local_id(0); k < 256; k += get_local_size(0)) mine[k] = 0;
    SYNC;
    atomic_inc(&mine[pixels[get_global_id(0)]]);
    SYNC;
    for (int k = get_local_id(0); k < 256; k += get_local_size(0)) atomic_add(&bins[k], mine[k]);
}

// cllint:launch global(1024) local(64) pixels[1024] bins[16*64]
kernel void columns_of_bins(global const uchar *pixels, global uint *bins) {
    local uint mine[16 * 64];
    int l = get_local_id(0);
    for (int k = 0; k < 16; k++) mine[k * 64 + l] = 0;
    mine[(pixels[get_global_id(0)] & 15) * 64 + l]++;
    bins[get_global_id(0)] = mine[l];
}

// cllint:launch global(256) in[256] total[1] least[1]
kernel void atomic_idioms(global const float *in, volatile global float *total, global int *least) {
    float v = in[get_global_id(0)];
    if ((int)v < *least) atomic_min(least, (int)v);
    union { uint bits; float value; } seen, next;
    do {
        seen.value = *total;
        next.value = seen.value + v;
    } while (atomic_cmpxchg((volatile global uint *)total, seen.bits, next.bits) != seen.bits);
}

// cllint:launch global(1024) local(64) partial[16] done[1] total[1]
kernel void last_group_sums(global float *partial, global int *done, global float *total) {
    local int last;
    if (get_local_id(0) == 0) {
        partial[get_group_id(0)] = get_group_id(0);
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        last = atomic_inc(done) == get_num_groups(0) - 1;
    }
    SYNC;
    if (last && get_local_id(0) == 0)
        for (int g = 0; g < get_num_groups(0); g++) *total += partial[g];
}

// cllint:launch global(4) lanes[1] bytes[4]
kernel void neighbouring_parts(global float4 *lanes, global uchar *bytes) {
    int i = get_global_id(0);
    bytes[i] = i;
    switch (i) {
    case 0: lanes->x = 1; break;
    case 1: lanes->y = 2; break;
    default: if (i == 2) lanes->zw = 3;
    }
}

// cllint:launch global(256) local(64) data[256]
kernel void reverse_through_local(global int *data) {
    local int s[64];
    s[get_local_id(0)] = data[get_group_id(0) * 64 + 63 - get_local_id(0)];
    SYNC;
    data[get_global_id(0)] = s[get_local_id(0)];
}

kernel void strides_are_the_hosts(global float *out, int across, int down, int count) {
    for (int k = 0; k < count; k++) out[get_global_id(0) * across + get_global_id(1) * down + k] += 1;
}

kernel void single_task(global int *counter) { counter[0] += 1; }

kernel void optional_barrier(global int *data, local int *s, int synchronise) {
    s[get_local_id(0)] = data[get_global_id(0)];
    if (synchronise == 1) SYNC;
    data[get_global_id(0)] = s[0];
}

kernel void small_fixed_group(global int *data) {
    local int s[8][8];
    int l = get_local_id(0);
    for (int k = 0; k < 8; k++) s[l][k] = data[l * 8 + k];
    SYNC;
    for (int k = 0; k < 8; k++) data[l * 8 + k] = s[k][l];
}

// cllint:launch global(256) local(64) starts[4] in[256] out[256]
kernel void group_offsets(global const int *starts, global const int *in, global int *out) {
    out[starts[get_group_id(0)] + get_local_id(0)] = in[get_global_id(0)];
}

// cllint:launch global(64) local(64) cells[64]
kernel void until_nothing_changes(global int *cells) {
    local int changed;
    int l = get_local_id(0), again;
    do {
        if (l == 0) changed = 0;
        SYNC;
        if (cells[l] > 1) {
            cells[l] /= 2;
            changed = 1;
        }
        SYNC;
        again = changed;
        SYNC;
    } while (again);
}

// cllint:launch global(256) local(1) lock[1] total[1]
kernel void spin_lock(volatile global int *lock, global int *total) {
    while (atomic_cmpxchg(lock, 0, 1) != 0) {}
    *total += get_global_id(0);
    atomic_xchg(lock, 0);
}

// cllint:launch global(8, 64) local(8, 8) a[40*8] b[8*8] c[40*8] rows=40
kernel void surplus_rows_repeat_the_last(global const float *a, global const float *b, global float *c, int rows) {
    local float tile[8][8];
    int x = get_local_id(0), y = get_local_id(1), row = min((int)get_global_id(1), rows - 1);
    tile[y][x] = a[row * 8 + x];
    SYNC;
    float sum = 0;
    for (int k = 0; k < 8; k++) sum += tile[y][k] * b[k * 8 + x];
    c[row * 8 + x] = sum;
}
