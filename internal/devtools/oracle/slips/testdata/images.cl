__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
__constant float weights[3] = {0.25f, 0.5f, 0.25f};

float luma(float4 pixel)
{
    return dot(pixel.xyz, (float3)(0.299f, 0.587f, 0.114f));
}

__kernel void blur(__read_only image2d_t in, __write_only image2d_t out, float gamma)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (any(at >= get_image_dim(out)))
        return;
    float4 total = (float4)(0.0f);
    for (int i = -1; i <= 1; i++)
        total += weights[i + 1] * read_imagef(in, nearest, at + (int2)(i, 0));
    float grey = pow(luma(total), 1.0f / gamma);
    total.xyz = mix(total.xyz, (float3)(grey), 0.5f);
    write_imagef(out, at, clamp(total, 0.0f, 1.0f));
}

__kernel void slice(__read_only image3d_t volume, sampler_t linear, __write_only image2d_t out, float depth)
{
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    float2 uv = convert_float2((int2)(x, y)) / (float)get_image_width(volume);
    uint4 texel = read_imageui(volume, linear, (float4)(uv, depth, 0.0f));
    write_imageui(out, (int2)(x, y), min(texel * 2u, 255u));
}
