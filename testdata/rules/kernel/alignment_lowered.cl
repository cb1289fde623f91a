typedef uint __attribute__((aligned(1))) any_uint;
typedef float4 loose_float4 __attribute__((aligned(4)));

// cllint:launch global(64) bytes[512] in[512] out[64]
kernel void lowered_by_a_typedef(global const uchar *bytes, global const float *in, global float4 *out) {
    int i = get_global_id(0);
    out[i] = *(global const loose_float4 *)(in + i) + (float)((global const any_uint *)(bytes + i))[1];
    out[i] += *(global const loose_float4 *)(bytes + i); // want misaligned-access "multiple of 4"
}
