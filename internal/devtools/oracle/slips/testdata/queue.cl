// options: -cl-std=CL2.0
global atomic_uint ticket = ATOMIC_VAR_INIT(0);
global int offsets[4] = {0, 1, 3, 7};

typedef struct node { int key; global struct node *next; } node;

int sum_of(const int *values, int n)
{
    int total = 0;
    while (n-- > 0)
        total += *values++;
    return total;
}

kernel void compact(global const int *in, global int *out, global atomic_int *end, global node *list)
{
    local int base;
    int mine[2] = {in[get_global_linear_id()], offsets[ctz(get_work_dim())]};
    int keep = sum_of(mine, 2) > sum_of(in, 4) ? 1 : 0;
    int before = work_group_scan_exclusive_add(keep);
    int kept = work_group_reduce_add(keep);
    if (get_local_linear_id() == 0)
        base = atomic_fetch_add_explicit(end, kept, memory_order_relaxed, memory_scope_device);
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    for (global node *n = list; n != NULL; n = n->next) {
        if (n->key == mine[0])
            break;
        keep &= n->key > 0;
    }
    if (keep)
        out[base + before] = mine[0] + (int)atomic_fetch_add(&ticket, 1u);
}
