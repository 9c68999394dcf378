// A loop that ends by the data, with a very short body.
float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 c = convert_float2(2 * pixel - frame.size) / (float)(frame.size.y) * 1.2f - (float2)(0.6f, 0.0f);
    float2 z = (float2)(0.0f);
    int steps = 0;
    while (steps < 128 && dot(z, z) < 256.0f) {
        z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
        ++steps;
    }
    if (steps == 128) return (float4)(0.0f, 0.0f, 0.0f, 1.0f);
    const float level = (float)(steps) - log2(log2(dot(z, z)));
    return (float4)(0.5f + 0.5f * cos(3.0f + 0.15f * level + (float3)(0.0f, 0.6f, 1.0f)), 1.0f);
}
