// Fixed loops of value noise that warp each other, hashed with sin.
float hash(float2 p) {
    const float h = sin(p.x * 12.0f + p.y * 57.0f) * 43.7585f;
    return fabs(h - floor(h) - 0.5f) * 2.0f;
}

float noise(float2 p) {
    const float2 i = floor(p);
    float2 f = p - i;
    f = f * f * (3.0f - 2.0f * f);
    return mix(mix(hash(i), hash(i + (float2)(1.0f, 0.0f)), f.x),
               mix(hash(i + (float2)(0.0f, 1.0f)), hash(i + 1.0f), f.x), f.y);
}

float octaves(float2 p) {
    float sum = 0.0f;
    float weight = 0.5f;
    for (int i = 0; i < 5; ++i) {
        sum += weight * noise(p);
        p = (float2)(1.6f * p.x + 1.2f * p.y, 1.6f * p.y - 1.2f * p.x);
        weight *= 0.5f;
    }
    return sum;
}

float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 p = convert_float2(pixel) * 4.0f / (float)(frame.size.y);
    const float2 warp = (float2)(octaves(p + frame.time), octaves(p + 5.2f));
    return (float4)(mix((float3)(0.1f, 0.2f, 0.5f), (float3)(1.0f, warp), octaves(p + 2.0f * warp)), 1.0f);
}
