// Legal OpenCL C 2.0 that 1.2 rejects.
int calls = 1;
float sum(const float *p, int n) { return n > 0 ? p[0] + p[n] : 0; }

kernel void generic_space(global float *out, local float *tile, global atomic_int *total, read_only pipe int in) {
    static int seen;
    int item;
    const float *either = out[0] > 0 ? (float *)out : (float *)tile;
    out[get_global_linear_id()] = work_group_reduce_add(sum(either, calls++)) + sum(tile, seen++);
    work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
    if (read_pipe(in, &item) == 0) atomic_fetch_add_explicit(total, item, memory_order_relaxed);
    *to_global(out + 1) = atomic_load(total);
}

kernel void extensions(global long *out, uchar4 u, char4 s, uint packed, short2 bits) {
    out[0] = dot(u, u) / 3 + dot(u, s) / 5 + dot(s, u) / 7 + dot_acc_sat(u, u, packed) / 9 + dot_acc_sat(s, u, 1) / 11;
    out[1] = dot_4x8packed_uu_uint(packed, 1) / 3;
    out[2] = dot_4x8packed_su_int(packed, 1) / 3 + dot_acc_sat_4x8packed_ss_int(packed, 1, 2);
    out[3] = bitfield_extract_signed(packed, 1, 2) / 3 + bitfield_extract_unsigned(bits, 1, 2).x + bitfield_insert(bits, bits, 1, 2).y;
    out[4] = sub_group_ballot_bit_count(sub_group_ballot(packed > 1) & get_sub_group_lt_mask()) / 3;
    out[5] = clock_read_device() / 3 + clock_read_hilo_work_group().y + CL_COMPLETE + CLK_DEVICE_QUEUE_FULL;
}
