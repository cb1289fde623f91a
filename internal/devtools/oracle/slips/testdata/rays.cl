typedef struct {
    float3 origin;
    float3 direction;
} Ray;

struct sphere {
    float4 shape;
    int material;
    float colour[3];
};

enum material { MATTE, MIRROR, GLASS = 4 };

bool hit(const Ray *ray, __constant struct sphere *s, float *t)
{
    float3 offset = ray->origin - s->shape.xyz;
    float b = dot(offset, ray->direction);
    float d = b * b - dot(offset, offset) + s->shape.w * s->shape.w;
    if (d < 0.0f)
        return false;
    *t = -b - sqrt(d);
    return *t > FLT_EPSILON;
}

Ray bounce(Ray ray, float3 normal, float t)
{
    Ray next = {ray.origin + t * ray.direction, normalize(cross(normal, ray.direction))};
    return next;
}

__kernel void trace(__global const Ray *rays, __constant struct sphere *spheres, int count, __global float *shade)
{
    int id = get_global_id(0);
    Ray ray = rays[id];
    float t, light = 1.0f;
    for (int i = 0; i < count; i++) {
        if (!hit(&ray, &spheres[i], &t))
            continue;
        switch (spheres[i].material) {
        case MATTE:
            light *= spheres[i].colour[0];
            break;
        case MIRROR:
        case GLASS:
            ray = bounce(ray, fast_normalize(ray.origin), t);
            break;
        default:
            goto done;
        }
    }
done:
    shade[id] = fmax(light, 0.1f);
}
