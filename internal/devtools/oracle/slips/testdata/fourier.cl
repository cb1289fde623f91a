typedef float2 complex_t;

static complex_t times(complex_t a, complex_t b)
{
    return (complex_t)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

static complex_t turn(int k, int n)
{
    float c;
    float s = sincos(-2.0f * M_PI_F * k / n, &c);
    return (float2)(c, s);
}

__kernel void pass(__global const float2 *in, __global float2 *out, int span, __local float2 *stage)
{
    const int n = get_global_size(0);
    int i = get_global_id(0), k = i & (span - 1);
    event_t copied = async_work_group_copy(stage, in + get_group_id(0) * get_local_size(0), get_local_size(0), 0);
    wait_group_events(1, &copied);
    float2 pair[2] = {stage[get_local_id(0)], times(in[i + n], turn(k, 2 * span))};
    float4 both = (float4)(pair[0] + pair[1], pair[0] - pair[1]) * 0.5f;
    int j = mad24(i - k, 2, k);
    out[j] = both.lo;
    out[j + span] = both.hi;
}

__kernel void power(__global const float *spectrum, __global half *out)
{
    size_t i = get_global_id(0);
    float8 v = vload8(i, spectrum);
    float4 level = 10.0f * native_log10(hypot(v.even, v.odd));
    int4 silent = isless(level, (float4)(-90.0f)) | isnan(level);
    vstore_half4(select(level, (float4)(0.0f), silent), i, out);
}
