// Ray tracing: structs, a constant table of them, pointers to private variables, and early returns.
typedef struct {
    float3 centre;
    float radius;
    float3 colour;
} Sphere;

typedef struct {
    float t;
    int sphere;
} Hit;

constant Sphere spheres[5] = {{(float3)(0.0f, -101.0f, 4.0f), 100.0f, (float3)(0.7f, 0.7f, 0.7f)},
                              {(float3)(0.0f, 0.0f, 4.0f), 1.0f, (float3)(0.9f, 0.2f, 0.2f)},
                              {(float3)(-2.1f, 0.0f, 5.0f), 1.0f, (float3)(0.2f, 0.9f, 0.3f)},
                              {(float3)(1.6f, -0.5f, 3.0f), 0.5f, (float3)(0.2f, 0.4f, 0.9f)},
                              {(float3)(2.5f, 0.5f, 7.0f), 1.5f, (float3)(0.9f, 0.8f, 0.2f)}};

void intersect(float3 origin, float3 direction, int i, Hit* hit) {
    const float3 offset = origin - spheres[i].centre;
    const float b = dot(offset, direction);
    const float h = b * b - dot(offset, offset) + spheres[i].radius * spheres[i].radius;
    if (h < 0.0f) return;
    const float t = -b - sqrt(h);
    if (t < 0.01f || t > hit->t) return;
    hit->t = t;
    hit->sphere = i;
}

Hit trace(float3 origin, float3 direction) {
    Hit hit = {1000.0f, -1};
    for (int i = 0; i < 5; ++i) intersect(origin, direction, i, &hit);
    return hit;
}

float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 p = convert_float2(2 * pixel - frame.size) / (float)(frame.size.y);
    const float3 sun = normalize((float3)(cos(frame.time), 1.5f, -sin(frame.time)));
    float3 origin = (float3)(0.0f);
    float3 direction = normalize((float3)(p.x, -p.y, 1.8f));
    float3 colour = (float3)(0.0f);
    float share = 1.0f;
    for (int bounce = 0; bounce < 4; ++bounce) {
        const Hit hit = trace(origin, direction);
        if (hit.sphere < 0) return (float4)(colour + share * (float3)(0.5f, 0.7f, 0.9f + direction.y), 1.0f);
        origin += hit.t * direction;
        const float3 normal = normalize(origin - spheres[hit.sphere].centre);
        const float lit = trace(origin, sun).sphere < 0 ? fmax(dot(normal, sun), 0.0f) : 0.0f;
        colour += share * 0.7f * spheres[hit.sphere].colour * (0.1f + lit);
        direction -= 2.0f * dot(direction, normal) * normal;
        share *= 0.3f;
    }
    return (float4)(colour, 1.0f);
}
