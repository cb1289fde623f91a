__kernel void fill(__global int *out)
{
    int tile[TILE] = {0};
    out[get_global_id(0)] = tile[4];
}
