// Ray marching, with soft shadows and ambient occlusion.
float box(float3 p, float3 size) {
    const float3 q = fabs(p) - size;
    return length(fmax(q, 0.0f)) + fmin(fmax(q.x, fmax(q.y, q.z)), 0.0f);
}

float blend(float a, float b) {
    const float h = clamp(0.5f + 2.0f * (b - a), 0.0f, 1.0f);
    return mix(b, a, h) - 0.25f * h * (1.0f - h);
}

float scene(float3 p, float time) {
    const float ring = length((float2)(length(p.xz - (float2)(1.5f, 0.0f)) - 0.8f, p.y)) - 0.2f;
    const float ball = length(p - (float3)(-0.8f, 0.6f * sin(time), 0.0f)) - 0.6f;
    return fmin(fmin(p.y + 1.0f, ring), blend(ball, box(p + (float3)(0.8f, 0.6f, 0.0f), (float3)(0.7f, 0.3f, 0.7f))));
}

float shadow(float3 p, float3 sun, float time) {
    float light = 1.0f;
    for (float t = 0.05f; t < 5.0f;) {
        const float d = scene(p + t * sun, time);
        if (d < 0.001f) return 0.0f;
        light = fmin(light, 8.0f * d / t);
        t += fmax(d, 0.05f);
    }
    return light;
}

float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 uv = convert_float2(2 * pixel - frame.size) / (float)(frame.size.y);
    const float3 eye = (float3)(0.0f, 1.0f, -4.0f);
    const float3 ray = normalize((float3)(uv.x, -uv.y - 0.4f, 1.8f));
    const float3 sky = (float3)(0.6f, 0.7f, 0.9f);
    float t = 0.0f;
    for (int i = 0; i < 80; ++i) {
        const float d = scene(eye + t * ray, frame.time);
        if (d < 0.001f || t > 30.0f) break;
        t += d;
    }
    if (t > 30.0f) return (float4)(sky, 1.0f);

    const float3 p = eye + t * ray;
    const float2 e = (float2)(0.01f, 0.0f);
    const float3 normal = normalize((float3)(scene(p + e.xyy, frame.time), scene(p + e.yxy, frame.time),
                                             scene(p + e.yyx, frame.time)) - scene(p, frame.time));
    float open = 0.0f;
    for (int i = 1; i <= 4; ++i) open += scene(p + normal * 0.1f * (float)(i), frame.time);
    const float3 sun = normalize((float3)(0.6f, 0.8f, -0.4f));
    const float3 colour = (float3)(0.8f, 0.7f, 0.5f) * fmax(dot(normal, sun), 0.0f) * shadow(p, sun, frame.time) + 0.2f * sky * open;
    return (float4)(mix(sky, colour, exp(-0.005f * t * t)), 1.0f);
}
