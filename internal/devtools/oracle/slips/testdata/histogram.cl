#define BINS 256

void add_float(volatile __global float *target, float amount)
{
    union { uint bits; float value; } seen, next;
    do {
        seen.value = *target;
        next.value = seen.value + amount;
    } while (atomic_cmpxchg((volatile __global uint *)target, seen.bits, next.bits) != seen.bits);
}

__kernel void count(__global const uchar4 *pixels, uint length, __global uint *bins, __global float *mean, __local int *largest)
{
    __local uint partial[BINS];
    size_t lid = get_local_id(0);
    for (size_t i = lid; i < BINS; i += get_local_size(0))
        partial[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint id = get_global_id(0);
    while (id < length) {
        uchar4 p = pixels[id];
        uchar top = max(p.x, max(p.y, p.z));
        atomic_inc(&partial[top]);
        atomic_max(largest, (int)top);
        id += get_global_size(0);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (lid < BINS) {
        atomic_add(bins + lid, partial[lid]);
        add_float(mean, (float)(partial[lid] * lid) / length);
    }
}
