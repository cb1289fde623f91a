#define ROUND(a, b, n) do { a += b; b = rotate(b, (uint)(n)) ^ a; } while (0)

typedef unsigned int word;
constant word seeds[2][2] = {{0x9e3779b9u, 0x7f4a7c15u}, {0x85ebca6bu, 0xc2b2ae35u}};

static word swap_bytes(word x)
{
    return as_uint(as_uchar4(x).wzyx);
}

static void absorb(word state[4], global const word *block);

kernel void search(global const word *blocks, ulong target, global ulong *found, volatile global int *hits)
{
    word state[4] = {seeds[0][0], seeds[0][1], seeds[1][0], 0};
    size_t id = get_global_id(0);
    absorb(state, blocks + 4 * id);
    ulong digest = upsample(state[0], state[1]);
    uint4 mixed = vload4(0, state);
    mixed = bitselect(mixed, ~mixed.yzwx, (uint4)(0xffu)) >> 3;
    digest ^= mul_hi(mixed.x, mixed.w) % 61u + popcount(mixed.y) + clz(mixed.z);
    if (digest <= target) {
        int slot = atomic_inc(hits);
        found[slot & 15] = digest;
        printf("found %u\n", (uint)id);
    }
}

static void absorb(word state[4], global const word *block)
{
    for (unsigned i = 0; i < 4; i++) {
        state[i] ^= swap_bytes(block[i]);
        ROUND(state[i], state[(i + 1) % 4], 7 + i);
    }
}
