#define AT (int2)(get_global_id(0), get_global_id(1))

constant sampler_t smooth = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t unit = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t plain = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void filtered(read_only image2d_t in, write_only image2d_t out) {
    float4 sum = read_imagef(in, smooth, AT); // want sampler-mismatch "error: what read_imagef gives is undefined, since sampler 'smooth' filters linearly"
    write_imagef(out, AT, sum + read_imagef(in, smooth, AT + 1));
}

float4 fetch(read_only image2d_t in, sampler_t how) {
    return read_imagef(in, how, AT); // want sampler-mismatch "sampler 'unit' takes normalised coordinates"
}

kernel void through_helper(read_only image2d_t in, write_only image2d_t out) {
    write_imagef(out, AT, fetch(in, plain) + fetch(in, unit));
}

kernel void tiled(read_only image2d_t in, write_only image2d_t out) {
    const sampler_t wrap = CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
    write_imagef(out, AT, read_imagef(in, wrap, convert_float2(AT))); // want sampler-mismatch "repeats the image"
}

kernel void integers(read_only image2d_t in, write_only image2d_t out) {
    write_imageui(out, AT, read_imageui(in, CLK_FILTER_LINEAR, convert_float2(AT))); // want sampler-mismatch "which a read of integers cannot"
}

kernel void fitting(read_only image2d_t in, read_only image2d_t counts, write_only image2d_t out, sampler_t given) {
    constant sampler_t tiles = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
    float2 centre = convert_float2(AT) + 0.5f;
    float4 sum = read_imagef(in, smooth, centre) + read_imagef(in, tiles, centre / 64) + read_imagef(in, plain, AT) + read_imagef(in, AT);
    sum += read_imagef(in, given, AT) + convert_float4(read_imagei(counts, unit, centre / 64));
    if (0) sum += read_imagef(in, tiles, AT);
    write_imagef(out, AT, sum);
}

float4 never_called(read_only image2d_t in) {
    const sampler_t spare = CLK_FILTER_LINEAR;
    return read_imagef(in, spare, AT);
}

constant sampler_t blended = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;

float4 fetch_either(read_only image2d_t in, sampler_t how, bool between) {
    if (between) return read_imagef(in, how, convert_float2(AT));
    return read_imagef(in, how, AT);
}

kernel void read_for_each_sampler(read_only image2d_t in, write_only image2d_t out) {
    write_imagef(out, AT, fetch_either(in, blended, true) - fetch_either(in, plain, false));
}
