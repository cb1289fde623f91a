#define ID get_global_id(0)

// cllint:launch global(1024) out[1024]
kernel void first_item_divides(global int *out) {
    int i = ID;
    out[i] = 100 / i; // want kernel-undefined "work-item 0 divides by zero in '100 / i'"
}

// cllint:launch global(1024) out[1024] middle=700
kernel void some_item_divides(global int *out, int middle) {
    int i = ID, rest = 100;
    rest %= i - middle; // want kernel-undefined "work-item 700"
    out[i] = rest;
}

// cllint:launch global(1024) in[1024] out[1024]
kernel void guarded_or_dropped(global const int *in, global int *out) {
    int i = ID, share = 100 / i;
    out[i] = (i ? 100 / i : 0) + (i > 0 ? share : 0) + select(share, 0, i == 0) + 100 / in[i] + (int)(1.0f / i);
}

kernel void divisors_are_not_known(global int *out, int a, int b) {
    out[ID] = ID / (a - b) + ID % (a >> 16) + 5 / (get_local_size(0) / 512);
}

kernel void alone(global int *out) {
    out[ID] = 100 / ID; // want kernel-undefined "assumes launch-size"
}

// cllint:launch global(65536, 40000) volume[65536*40000] width=65536
kernel void signed_index(global uchar *volume, int width) {
    int x = ID, y = get_global_id(1);
    int at = y * width + x; // want kernel-undefined "in 'y * width' for an index of 'volume', which overflows int"
    volume[at] = 0; // want kernel-bounds
}

uint position(uint x, uint from, uint to) { return x * from / to; } // want kernel-undefined "overflows uint"

// cllint:launch global(100000) in[90000] out[100000] from=90000 to=100000
kernel void product_on_the_way(global const float *in, global float *out, uint from, uint to) {
    out[ID] = in[position(ID, from, to)];
}

// cllint:launch global(65536, 40000) volume[65536*40000] width=65536
kernel void wide_index(global uchar *volume, int width) {
    volume[get_global_id(1) * width + ID] = 0;
}

// cllint:launch global(100000) table[1024] in[100000] out[100000]
kernel void meant_to_wrap(global const int *table, global const int *in, global int *out) {
    uint i = ID, h = i * 747796405u, g = i * 747796405u, back = -1;
    h %= 1024;
    out[i] = table[h] + table[g >> 22] + table[(i * 69069u) & 1023] + (i > 0 ? in[i + back] : 0);
}

float positive(float x) { if (x > 0) return x; }
int sign_of(int x) { if (x > 0) return 1; else if (x <= 0) return -1; }
int weight(int kind) { switch (kind) { case 4: return 1; case 8: return 2; } }
int clear(global float *p) { *p = 0; }

// cllint:launch global(64) out[64]
kernel void no_result(global float *out) {
    out[ID] = positive(-1); // want kernel-undefined "work-item 0 uses the result of 'positive'"
}

// cllint:launch global(64) in[64] out[64]
kernel void no_result_for_some_data(global const float *in, global float *out) {
    out[ID] = positive(in[ID]); // want kernel-undefined "for some data"
}

// cllint:launch global(64) in[64] out[64]
kernel void results_are_there_or_unused(global const int *in, global float *out, int kind) {
    clear(out + ID);
    out[ID] = positive(ID + 1) + sign_of(in[ID]) + weight(in[ID]) + weight(kind);
}

#define ROTATE(x, n) ((x) << (n) | (x) >> (32 - (n)))
#define HIGH(x, n) ((n) < 32 ? (x) >> (n) : 0)
typedef uint word;

ulong upper(word w) {
    if (sizeof(word) == 4) return 0;
    return w >> 32;
}

kernel void shifts(global ulong *out, uint low, uchar byte, uchar4 bytes) {
    ulong sum = 1 << 40; // want kernel-undefined "'1 << 40' shifts by 40, but int has 32 bits, so it shifts by 8"
    sum += low << 32 | byte; // want kernel-undefined
    sum += (bytes << 8).x; // want kernel-undefined "uchar has 8 bits"
    low >>= 32; // want kernel-undefined
    sum += (1UL << 40) + ((ulong)low << 32) + (byte << 8) + ROTATE(low, 0) + HIGH(low, 40) + upper(low);
    low |= low >> 32;
    int bits = 8 * sizeof(word);
    if (bits > 32) sum += low >> 32;
    if (sizeof(word) > 4 && low) sum += low >> 32;
    out[ID] = sum;
}

constant char row[] = "%d %d\n";

kernel void formats(global const float4 *in, global const char *text, int n, ulong big) {
    printf("%d\n", in[0].x); // want kernel-undefined "whose type is float; help: write %f"
    printf("%d\n", ID); // want kernel-undefined "size_t"
    printf("%lu\n", n); // want kernel-undefined
    printf("%f\n", n); // want kernel-undefined
    printf("%f\n", in[0]); // want kernel-undefined "write %v4hlf"
    printf("%v4f\n", in[0]); // want kernel-undefined "write %v4hlf"
    printf("%v2hlf\n", in[0]); // want kernel-undefined
    printf("%s\n", text); // want kernel-undefined "literal"
    printf(row, n); // want kernel-undefined "no argument for '%d'"
    printf("done\n", n); // want kernel-undefined "no conversion for 'n'"
    printf("100%\n"); // want kernel-undefined "percent sign"
    printf("%-4d %#x %c %5.2f%% %lf %2.2v4hlf %v2hhx\n", n, n, text[0], in[0].x, in[0].y, in[0], (uchar2)(1, 2));
    printf("%s %p %lu %zu %llx %hhu %s\n", "one", in, big, ID, big, text[0], n ? "yes" : "no");
    if (sizeof(word) == 8) printf("%lu\n", (word)n);
}

float rectified(float x) { if (x > -1) return x; }
float signum(float x) { if (x >= 0) return 1; else if (x < 0) return -1; }

kernel void other_side_of_the_test(global float *v) {
    size_t i = get_global_id(0);
    v[i] = signum(v[i]) * rectified(v[i]); // want kernel-undefined "the result of 'rectified'"
}
