kernel void clean(global float4 *v) {
    float4 x = v[get_global_id(0)];
    v[get_global_id(0)] = select((float4)0, x, isfinite(x)); // want fast-math-nan
}
