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

// cllint:launch global(4096) in[4096] best[1]
kernel void running_maximum(global const int *in, global int *best) {
    best[0] = max(best[0], in[get_global_id(0)]); // want data-race
}

// cllint:launch global(4095) d[4096]
kernel void erosion_in_place(global float *d) {
    int i = get_global_id(0);
    d[i] = fmin(d[i], d[i + 1]); // want data-race
}
