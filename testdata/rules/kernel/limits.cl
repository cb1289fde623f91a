kernel void backward_jump(global int *out) { // want gap "'backward_jump' was followed only in part: it jumps backward"
    int k = 0;
again:
    out[get_global_id(0)] = k;
    if (++k < 3) goto again;
}

// cllint:launch global(4) out[4]
kernel void endless(global int *out) {
    for (uint x = 1;; x = x * 5 + 1) out[get_global_id(0)] = x;
}

// cllint:launch global(65536, 65536, 256) local(8, 8, 4) out[16] n=2000000000
kernel void huge(global float *out, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) sum += get_global_id(0) + get_global_id(1) * get_global_id(2);
    if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0) out[0] = sum;
}

kernel void unknown_macro(global int *data, local int *s) {
    s[get_local_id(0)] = data[get_global_id(0)];
    LOCAL_BARRIER; // want gap
    int x;
    FETCH(x, s);
    data[get_global_id(0)] = s[0] + x;
}
