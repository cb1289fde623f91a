#ifdef WITH_SUM
kernel void sum(global const real *in, global real *out) { // want gap "BLOCK"
    local real s[BLOCK];
    int l = get_local_id(0);
    s[l] = in[get_global_id(0)];
    for (int reach = BLOCK / 2; reach > 0; reach /= 2) {
        if (l < reach) ADD_TO(s[l], s[l + reach]); // want data-race "supplies something like common.cl, BLOCK=16"
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (l == 0) out[get_group_id(0)] = s[0];
}
#endif
