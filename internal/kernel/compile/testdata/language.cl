// Legal OpenCL C 1.2 that uses most of the language.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define SQUARE(x) ((x) * (x))

enum mode { OFF, LOW = 4, HIGH, MASK = 1 << HIGH };
typedef float4 colour;
typedef struct { char tag; float3 position; short id[3]; } particle;
struct __attribute__((packed)) header { char kind; int length; };
struct node { __global struct node *next; union { int whole; uchar4 bytes; }; double weight __attribute__((aligned(32))); };

__constant int primes[] = {2, 3, 5, [6] = 17, 19};
__constant short grid[2][3] = {1, 2, 3, {4}};
__constant char greeting[] = "hi\n\"?";
const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

int later(int);
float __attribute__((overloadable)) twice(float x) { return x + x; }
int2 __attribute__((overloadable)) twice(int2 x) { return x << 1; }
void swap(int pair[2]) { int t = *pair; *pair = pair[1]; 1[pair] = t; }

__kernel void numbers(__global long *out, int i, uint u, char c, ulong big, float f) {
    const int n = SQUARE(HIGH) - 20;
    int a[n], pair[2] = {i, -i};
    for (int k = 0, j = 1; k < n; k++, j *= 2) a[k] = j - (k - i);
    swap(pair);
    out[0] = i / u + c % 3 - (big >> 3) + (u < i) + - -i + ~c + !f;
    out[1] = 0xFFFFFFFF + 4294967295 * i + 'a' + 010 + 7ul;
    out[2] = i ? pair[0] : u ? f : c;
    out[3] = a[u % n] + primes[u & 7] + grid[i & 1][1] + greeting[u & 3] + MASK + later(c);
    out[4] = sizeof(particle) + 100 * sizeof(struct header) + 10000 * sizeof(struct node) + sizeof primes + vec_step(float3);
    c += f; u >>= c; f *= 0.1; i -= big;
    out[5] = c + u + f + i++;
    out[6] = ({ int t = i; t * t; });
    out[7] = mad24(u, u, 1u) + abs(i) + min(i, 3) + upsample(c, (uchar)1) + clz(u) + INT_MIN;
}

int later(int x) {
    switch (x) {
    case OFF: x++;
    case LOW: break;
    default: do { if (x & 1) continue; else if (x > 99) goto done; } while (--x > 7);
    }
    while (x > 3) x /= 2;
done:
    return x;
}

__kernel __attribute__((reqd_work_group_size(8, 4, 1)))
void vectors(__global float4 *out, __global int4 *flags, __global const float *in, float8 wide, float s) {
    colour v = (colour)(s, wide.s01, 1), zero = 0;
    float3 t = vload3(2, in);
    v.xz = wide.hi.odd;
    v.w += dot(t, cross(t, v.zyx));
    out[0] = v * 2 + (float4)(s) - (float4)(t, 1.0f).wzyx + zero;
    out[1] = v > s ? clamp(v, 0.0f, 1.0f) : mix(v, wide.lo, s);
    out[2] = select(v, pown(v, (int4)(2)), isnan(v)) + step(s, v) + twice(s) + M_PI_F;
    flags[0] = convert_int4_sat_rte(v) + as_int4(v) + (v == 1 && !v) + twice(flags[1].xy).xyxy;
    flags[2] = shuffle(flags[3], (uint4)(3, 2, 1, 0)) + any(flags[3]);
    vstore_half4_rtz(sincos(v, &zero), 1, (__global half *)out);
}

__kernel void memory(__global particle *ps, __global struct node *nodes, __constant struct header *h,
                     __read_only image2d_t from, __write_only image2d_t to, volatile __global uint *count) {
    __local float tile[4][8];
    size_t id = get_global_id(0);
    particle p = {.id[1] = 7, .tag = 'x'};
    __global particle *mine = ps + id;
    event_t copied = async_work_group_copy(tile[1], (__global const float *)ps, 8, 0);
    wait_group_events(1, &copied);
    barrier(CLK_LOCAL_MEM_FENCE);
    p.position = tile[1][id & 7];
    *mine = p;
    mine->id[2] = (mine - ps) + nodes->next->bytes.y + (nodes[1].next != 0) + h->length + nodes->weight;
    write_imagef(to, get_image_dim(to) - 1, read_imagef(from, nearest, (int2)(id, atomic_inc(count))));
}
