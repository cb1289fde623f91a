#ifndef LEVELS
#define LEVELS 16
#endif
#define SQUARE(x) ((x) * (x))

typedef enum { LINEAR, SMOOTH } curve;

static float shape(float x, curve c)
{
    if (c == SMOOTH)
        return smoothstep(0.0f, 1.0f, x);
    return step(0.5f, x) * SQUARE(x);
}

__kernel void posterise(__global uchar *rgb, __constant short *dither, int width, char mode)
{
    const size_t pixel = get_global_id(1) * width + get_global_id(0);
    uchar3 raw = vload3(pixel, rgb);
    float3 c = convert_float3(raw) / 255.0f;
    float table[LEVELS];
    int level = 0;
    do {
        table[level] = shape(level / (float)(LEVELS - 1), mode ? SMOOTH : LINEAR);
    } while (++level < LEVELS);
    int3 index = clamp(convert_int3_rte(c * (float)LEVELS) + dither[pixel % 64], 0, LEVELS - 1);
    c = (float3)(table[index.s0], table[index.s1], table[index.s2]);
    c = c > 0.04f ? powr(c, (float3)(2.2f)) : c / 12.92f;
    short2 error = (short2)(dither[0], dither[sizeof(table) / sizeof(float)]);
    error = add_sat(error, shuffle(error, (ushort2)(1, 0)));
    c.z += ldexp(copysign(1.0f, c.x), -abs_diff(error.x, error.y));
    vstore3(convert_uchar3_sat(round(c * 255.0f)), pixel, rgb);
}
