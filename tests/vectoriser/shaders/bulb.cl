// Ray marching of a fractal: one loop that ends by the data inside another, with acos, atan2 and powr.
float bulb(float3 c) {
    float3 z = c;
    float slope = 1.0f;
    float r = length(z);
    for (int i = 0; i < 3 && r < 2.0f; ++i) {
        const float up = 6.0f * acos(clamp(z.y / r, -1.0f, 1.0f));
        const float around = 6.0f * atan2(z.x, z.z);
        slope = 6.0f * powr(r, 5.0f) * slope + 1.0f;
        z = c + pow(r, 6.0f) * (float3)(sin(up) * sin(around), cos(up), sin(up) * cos(around));
        r = length(z);
    }
    return 0.5f * log(r) * r / slope;
}

float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 uv = (convert_float2(2 * pixel - frame.size) + 1.0f) / (float)(frame.size.y);
    const float3 ray = normalize((float3)(uv, 1.6f));
    float t = 1.0f;
    for (int i = 0; i < 40 && t < 4.0f; ++i) {
        const float d = bulb((float3)(0.0f, 0.0f, -2.6f) + t * ray);
        if (d < 0.004f) return (float4)((float3)(1.0f, 0.8f, 0.5f) * (1.0f - (t + d - 1.5f) * 0.6f), 1.0f);
        t += d;
    }
    return (float4)(0.05f, 0.05f, 0.1f, 1.0f);
}
