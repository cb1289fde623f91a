// cllint:launch global(3840*2160*3) frame[3840*2160*3]
kernel void signed_operand(global uchar *frame) {
    frame[mad24((int)get_global_id(0), 1, 0)] = 0; // want mul24-range "work-item 8388608 gives 'mad24' the operand 8388608"
}

// cllint:launch global(4096*4096) frame[4096*4096]
kernel void unsigned_has_one_more_bit(global uchar *frame) {
    frame[mul24((uint)get_global_id(0), 1u)] = 0;
}

// cllint:launch global(7680, 4320) frame[7680*4320] pitch=7680
kernel void only_the_product_is_large(global uchar *frame, int pitch) {
    frame[mad24((int)get_global_id(1), pitch, (int)get_global_id(0))] = 0;
}

// cllint:launch global(64) out[64] plane=16777216
kernel void large_argument(global int2 *out, int plane) {
    out[get_global_id(0)] = mul24((int2)(get_global_id(0)), (int2)(1, plane)); // want mul24-range "work-item 1 "
}

// cllint:launch global(4096*4096) frame[1000] n=1000
kernel void guarded(global uchar *frame, int n) {
    int i = get_global_id(0);
    if (i < n) frame[mul24(i, 1)] = 0;
}

// cllint:launch global(1024) in[1024] out[1024]
kernel void hashes_and_data(global const uint *in, global uint *out) {
    uint i = get_global_id(0), h = mul24(i, 0x9e3779b1u);
    for (int round = 0; round < 8; round++) h = mad24(h ^ h >> 7, 33u, i);
    out[i] = h + mul24(in[i] << 24, 3u);
}

kernel void sizes_are_not_known(global uchar *out, int width, int height, int depth) {
    out[mad24((int)get_global_id(0), width * height * depth, 0)] = mul24((int)get_global_id(0) << 22, 2);
}
