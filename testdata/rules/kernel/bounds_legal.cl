// cllint:launch global(1024) local(64) in[1000] out[1000] n=1000
kernel void stencil(global const float *in, global float *out, int n) {
    int i = get_global_id(0);
    if (i >= n) return;
    float left = i > 0 ? in[i - 1] : 0, right = i + 1 < n ? in[i + 1] : 0;
    out[i] = left + right + in[clamp(i + 5, 0, n - 1)] + in[(i + 7) % n] + in[min(i + 1, n - 1)];
}

// cllint:launch global(62, 46) offset(1, 1) in[64*48] out[64*48] w=64
kernel void interior(global const float *in, global float *out, int w) {
    int at = get_global_id(1) * w + get_global_id(0);
    out[at] = in[at - w - 1] + in[at + w + 1];
}

// cllint:launch global(100) starts[101] columns[3] x[2] y[100]
kernel void sparse_rows(global const int *starts, global const int *columns, global const float *x, global float *y) {
    int row = get_global_id(0);
    float sum = 0;
    for (int j = starts[row]; j < starts[row + 1]; j++) sum += x[columns[j]];
    y[row] = sum;
}

// cllint:launch global(128) count[1] out[100]
kernel void count_in_memory(global const int *count, global int *out) {
    if (get_global_id(0) < *count) out[get_global_id(0)] = 1;
}

// cllint:launch global(64) words[64*2] lengths[64] out[64]
kernel void end_marks(global const char *words, global const int *lengths, global int *out) {
    char word[1];
    int i = get_global_id(0);
    for (int k = 0; k < 8; k++) {
        if (words[2 * i + k] == 0) break;
        word[k] = words[2 * i + k];
    }
    for (int k = 0; k < 8; k++)
        if (k < lengths[i]) out[i] += words[2 * i + k];
}

// cllint:launch global(64) keys[8] out[8] key=77
kernel void found_index(global const int *keys, global int *out, int key) {
    int at = -1;
    for (int k = 0; k < 8; k++)
        if (keys[k] == key) at = k;
    out[at] = 1;
}

// cllint:launch global(1000) in[1000] cursor[1] kept[10]
kernel void append(global const float *in, global int *cursor, global float *kept) {
    if (in[get_global_id(0)] > 0.2f) kept[atomic_inc(cursor)] = in[get_global_id(0)];
}

// cllint:launch global(16) out[16] bias=NULL
kernel void optional_argument(global float *out, global const float *bias) {
    out[get_global_id(0)] = bias ? bias[0] : 0;
    if (bias != 0) out[get_global_id(0)] += bias[1];
}

// cllint:launch global(10) rows[10*500] n=500
kernel void early_break(global int *rows, int n) {
    for (int k = 0; k < 1000000; k++) {
        if (k == n) break;
        rows[get_global_id(0) * n + k] = 0;
    }
}

// cllint:launch global(8) ring[8*16] steps=100000
kernel void wrapping_cursor(global int *ring, int steps) {
    int at = 0;
    for (int k = 0; k < steps; k++) {
        ring[get_global_id(0) * 16 + at] = k;
        if (++at == 16) at = 0;
    }
}

// cllint:launch global(100) packed[300] out[100]
kernel void packed_triples(global const float *packed, global float *out) {
    global const float *end = &packed[300];
    out[get_global_id(0)] = length(vload3(get_global_id(0), packed)) + end[-1];
}

// cllint:launch global(64, 48) picture[60, 40] out[64*48]
kernel void sampled_edge(read_only image2d_t picture, global float4 *out) {
    const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE;
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    out[at.y * 64 + at.x] = read_imagef(picture, edge, at - 1);
}

kernel void sizes_are_the_hosts(global const float *in, global float *out, int taps) {
    local float line[32];
    float window[4];
    for (int k = 0; k < taps; k++) window[k] = in[get_global_id(0) - k];
    line[get_local_id(0) + taps] = window[0];
    out[get_global_id(0) + 1] = line[get_local_id(0) + taps];
}

kernel void flat_walk(global float *out) {
    float m[3][3] = {{0}};
    for (int k = 0; k < 9; k++) m[0][k] = k;
    out[get_global_id(0)] = m[2][2];
}

// cllint:launch global(4096) in[4096] table[16] out[4096] most=16
kernel void count_up_to_the_bound(global const int *in, global const int *table, global int *out, int most) {
    int count = in[get_global_id(0)], sum = 0;
    if (count > most) count = most;
    for (int k = 0; k < count; k++) sum += table[k];
    if (count > 0) sum += table[count - 1];
    if (count < most) sum += table[count];
    out[get_global_id(0)] = sum;
}
