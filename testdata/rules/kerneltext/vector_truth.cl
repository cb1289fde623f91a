#define G get_global_id(0)

kernel void carry(global uint4 *low, global uint4 *high, uint step) {
    uint4 sum = low[G] + step;
    high[G] += convert_uint4(sum < step); // want vector-truth "is -1 in each lane where it is true"
    low[G] = sum;
}

kernel void borrow(global int4 *a, global int4 *b, global int4 *out) {
    out[G] = a[G].wzyx - b[G].wzyx - (a[G] < b[G]); // want vector-truth
}

int4 brighter(float4 x, float limit) { return isgreater(x, (float4)limit); }

kernel void count(global float4 *x, global int *total, global float4 *kept) {
    int4 bright = brighter(x[G], 0.5f);
    total[G] = bright.x + bright.y; // want vector-truth "note 13: it gets its value here"
    kept[G] = x[G] * convert_float4(bright); // want vector-truth
}

kernel void threshold(global uchar4 *p, global uchar4 *q, global int *r) {
    q[G] = convert_uchar4_sat(p[G] > (uchar)128); // want vector-truth
    char4 same = p[G] == q[G];
    const int weight[2] = {3, 4};
    if (same.x == 1) r[G] = 1; // want vector-truth
    if (same.y > 0) r[G] = 2; // want vector-truth
    if (same.z != 0 && same.w == -1) r[G] = weight[same.x & 1];
}

kernel void widened(global int4 *v, int n) {
    bool more = n > 0;
    int4 all_lanes = more;
    v[G] += (int4)more; // want vector-truth "'(int4)more' is -1"
    v[G] *= all_lanes; // want vector-truth
    v[G] = select(v[G], -v[G], (int4)more);
    v[G] += (int4)(more);
    v[G] += more;
    v[G] += (int4)(n > 0);
}

kernel void low_bit(global int4 *v, global float4 *f, int n) {
    f[G] = select(f[G], -f[G], v[G] & 1); // want vector-truth "always takes its first argument"
    f[G] = select(f[G], -f[G], (int4)(n > 0)); // want vector-truth
    f[G] = (int4)(0, 1, 0, 1) ? f[G] : -f[G]; // want vector-truth "always takes its last operand"
    int4 inside;
    inside.x = n > 0, inside.y = n > 1, inside.z = n > 2, inside.w = n > 3;
    if (all(inside)) v[G] = 0; // want vector-truth "is always 0"
    if (any(n > 7)) v[G] = 1; // want vector-truth "without any"
}

kernel void idioms(global int4 *v, global float4 *f, global uchar4 *bytes, int n) {
    int4 x = v[G], y = x.yzwx, sum = x + y;
    x -= sum < y;
    x = x - y + (x < y);
    y += y > 0;
    int4 whole = convert_int4(f[G]);
    whole += f[G] < convert_float4(whole);
    int4 sign = (x < 0) - (x > 0), unit = 2 * (x < 0) + 1, hits = 0;
    for (int i = 0; i < n; i++) hits += x == i;
    v[G] = -hits + ((x > y) & 1) + as_int4(abs(x > y)) + (x > y) * -3 + select((int4)0, (int4)1, x > y) + (x > y) * (x > 0) + (y & (x > 0));
    f[G] = select(f[G], -f[G], x << 31) + select(f[G], -f[G], -(x & 1)) + select(f[G], -f[G], (int4)(0, -1, 0, -1)) + select(1.f, 2.f, n & 1);
    f[G] = select(f[G], -f[G], (int4)(n > 0 ? -1 : 0)) + select(f[G], -f[G], x) + select(f[G], -f[G], sign + unit + whole);
    bytes[G] = select(bytes[G], (uchar4)0, bytes[G] & (uchar)0x80);
    int4 step = -1, chosen = 0;
    if (n) chosen = x > y;
    if (any(chosen) && all(!chosen | (x == y))) v[G] += step;
}

kernel void signs_that_do_not_matter(global float4 *f, global int4 *v, int n) {
    float4 sum = 0, weights = 0;
    for (int i = 0; i < n; i++) {
        float4 near = convert_float4(fabs(f[i] - (float)i) < 1);
        sum += near * f[i];
        weights += near * 2;
    }
    int4 inside = (sum > 0) * (sum < 9) * (weights != 0), lanes = (int4)(4, 5, 6, 7);
    v[G] = convert_int4(sum / weights) + ((sum < 3) * 4 + lanes) + (inside.x && inside.y);
}

// cllint:launch global(4) out[4]
kernel void runs_with_minus_one(global int *out) {
    bool last = G == 3;
    int2 cast = (int2)last;
    out[G - cast.y] = 1; // want kernel-bounds "writes 'out[4]'"
}

kernel void weights(global float4 *f, global float *total) {
    float4 x = f[G];
    total[G] = dot(convert_float4(x > 0), (float4)1); // want vector-truth
    x = mix(x, (float4)1, convert_float4(x < 0)); // want vector-truth
    x *= 1.0f - convert_float4(x > 3); // want vector-truth
    x *= 1.0f + convert_float4(x > 4);
    f[G] = x - dot(convert_float4(x > 5), (float4)1);
}

kernel void scalar_habits(global int4 *v, int n) {
    int4 x = v[G], y = x.yzwx;
    v[G] = (x > 0) - (x < 0); // want vector-truth
    v[G] ^= (x > 1) | (x > 2) << 1; // want vector-truth
    x -= (x >= n) * n; // want vector-truth
    y += y < n; // want vector-truth
    v[G] ^= x ^ y;
}

kernel void steps_down(global int4 *v, global uint4 *low, global uint4 *high, uint step, int n) {
    uint4 rest = low[G] - step;
    high[G] += as_uint4(low[G] < step);
    high[G] += as_uint4(rest > low[G]);
    int4 x = v[G], negative = v[G] < 0, left = 8, share = x / 8;
    v[G] = (v[G] + negative) ^ negative;
    share += x % 8 < 0;
    for (int i = 0; i < 8; i++) left += x == i;
    x += (x >= n) * n;
    v[G] ^= x ^ left ^ share;
}
