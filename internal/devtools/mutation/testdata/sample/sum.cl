__kernel void sum(__global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int total = i % 2 == 0 ? 100 : -(int)n * 2;
    for (int k = 0; k < i; k++) {
        if (k == 2)
            continue;
        total -= k - 1;
    }
    for (int k = 3; k > 0; --k)
        total += k;
    if (total > 105)
        total = 105;
    out[n - 1 - i] = total;
}
