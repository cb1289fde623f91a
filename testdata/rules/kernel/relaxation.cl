// cllint:launch global(64, 64) d[4096] n=64 k=0
// cllint:launch global(64, 64) d[4096] n=64 k=1
kernel void shortest_paths(global uint *d, int n, int k) {
    int x = get_global_id(0), y = get_global_id(1);
    d[y * n + x] = min(d[y * n + x], d[y * n + k] + d[k * n + x]);
}

// cllint:launch global(64, 64) d[4096] n=64 k=10
kernel void shortest_paths_by_choice(global float *d, int n, int k) {
    int x = get_global_id(0), y = get_global_id(1);
    float direct = d[y * n + x], detour = d[y * n + k] + d[k * n + x];
    d[y * n + x] = detour < direct ? detour : direct;
}

float shorter(float a, float b) {
    if (b < a) return b;
    return a;
}

// cllint:launch global(64, 64) d[4096] n=64 k=7
// cllint:launch global(64, 64) d[4096] n=64 k=10
kernel void shortest_paths_in_steps(global float *d, int n, int k) {
    int x = get_global_id(0), y = get_global_id(1);
    float direct = d[y * n + x], detour = d[y * n + k];
    detour += d[k * n + x];
    d[y * n + x] = detour < direct ? detour : direct;
}

// cllint:launch global(64, 64) d[4096] n=64 k=7
// cllint:launch global(64, 64) d[4096] n=64 k=10
kernel void shortest_paths_by_helper(global float *d, int n, int k) {
    global float *row = d + get_global_id(1) * n, *at = row + get_global_id(0);
    *at = shorter(row[get_global_id(0)], row[k] + d[k * n + get_global_id(0)]);
}

// cllint:launch global(64, 64) d[4096] n=64 k=7
// cllint:launch global(64, 64) d[4096] n=64 k=10
kernel void shortest_paths_in_a_variable(global float *d, int n, int k) {
    int x = get_global_id(0), y = get_global_id(1);
    float best = d[y * n + x], detour = d[y * n + k] + d[k * n + x];
    if (detour < best) best = detour;
    d[y * n + x] = best;
}

// cllint:launch global(64, 64) d[4096] n=64 k=7
// cllint:launch global(64, 64) d[4096] n=64 k=10
kernel void shortest_paths_by_branch(global float *d, int n, int k) {
    int x = get_global_id(0), y = get_global_id(1);
    float detour = d[y * n + k];
    detour += d[k * n + x];
    if (detour < d[y * n + x]) d[y * n + x] = detour;
}

// cllint:launch global(64, 64) d[4096] n=64 k=10
kernel void every_detour_is_added(global float *d, int n, int k) {
    int x = get_global_id(0), y = get_global_id(1);
    d[y * n + x] += d[y * n + k] + d[k * n + x]; // want data-race "error: "
}

// cllint:launch global(4096) in[4096] count[1]
kernel void count_without_a_branch(global const int *in, global int *count) {
    count[0] = count[0] + (in[get_global_id(0)] > 500); // want data-race "error: "
}

// cllint:launch global(4096) in[4096] count[1]
kernel void count_of_negative_numbers(global const float *in, global int *count) {
    if (in[get_global_id(0)] < 0) ++*count; // want data-race "assumes buffer-content"
}

// cllint:launch global(4096) in[4096] best[1]
kernel void running_maximum(global const int *in, global int *best) {
    best[0] = max(best[0], in[get_global_id(0)]); // want data-race "warning: for some data"
}

// cllint:launch global(4095) d[4096]
kernel void erosion_in_place(global float *d) {
    int i = get_global_id(0);
    d[i] = fmin(d[i], d[i + 1]); // want data-race
}
