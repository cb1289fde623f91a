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
