// options: -DTILE=8
#define AT(m, row, col, width) m[(row) * (width) + (col)]

static inline int round_up(int n, int step)
{
    return (n + step - 1) / step * step;
}

__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void multiply(__global const float *restrict a, __global const float *restrict b, __global float *c, const int n)
{
    __local float left[TILE][TILE];
    __local float right[TILE][TILE + 1];
    const int x = get_local_id(0), y = get_local_id(1);
    int col = get_global_id(0);
    int row = get_global_id(1);
    float sum = 0.0f;
    for (int t = 0; t < round_up(n, TILE); t += TILE) {
        left[y][x] = row < n && t + x < n ? AT(a, row, t + x, n) : 0.0f;
        right[y][x] = AT(b, min(t + y, n - 1), min(col, n - 1), n);
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < TILE; ++k)
            sum = mad(left[y][k], right[k][x], sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < n && col < n)
        AT(c, row, col, n) = sum;
}
