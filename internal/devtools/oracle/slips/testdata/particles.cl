// options: -DSOFTENING=0.01 -cl-mad-enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct particle {
    double4 position;
    double4 velocity;
    struct { int cell; short flags; } tag;
} particle;

typedef struct { double step; int count; float box[2]; } settings;

double4 pull(double4 from, double4 to)
{
    double4 r = to - from;
    r.w = 0.0;
    double inverse = rsqrt(dot(r, r) + SOFTENING);
    return r * (to.w * pown(inverse, 3));
}

void wrap(__global particle *p, float size)
{
    double whole;
    p->position.x = size * fract(p->position.x / size, &whole);
    p->tag.cell = convert_int_sat_rtn(whole);
    p->tag.flags |= 1 << 2;
}

__kernel void advance(__global particle *all, const settings s, __global float *energy)
{
    int i = get_global_id(0);
    __global particle *me = &all[i];
    double4 force = {0.0, 0.0, 0.0, 0.0};
    for (__global const particle *other = all; other != all + s.count; other++) {
        if (other == me) continue;
        else force += pull(me->position, other->position);
    }
    me->velocity = fma(force, (double4)(s.step), me->velocity);
    wrap(me, s.box[1] - s.box[0]);
    energy[i] = fmin((float)length(me->velocity), 1e6f) * exp(-0.5f * abs(me->tag.cell));
}
