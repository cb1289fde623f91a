#pragma OPENCL EXTENSION cl_khr_fp16 : enable
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_FILTER_NEAREST;
typedef struct __attribute__((packed, aligned(4))) { uchar4 colour; half weight; } item;

__kernel __attribute__((vec_type_hint(float4))) void
shade(__read_only image2d_t in, global item *restrict out, local volatile int *count)
{
    __local float tile[8][8];
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 v = (float4)((float2)(1.0f), 0x1p-2f, 1.0h) * read_imagef(in, nearest, at).s3210;
    __attribute__((opencl_unroll_hint(2)))
    for (uint i = 0; i < vec_step(float4); ++i)
        tile[i][0] = ((__private float *)&v)[i];
    out[at.x].colour = convert_uchar4_sat(v);
}
