// No loop: sin, exp, pow and atan2.
float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 p = (convert_float2(pixel) * 2.0f - convert_float2(frame.size)) / (float)(frame.size.y) + 0.001f;
    const float r = length(p);
    const float a = atan2(p.y, p.x);
    const float v = sin(10.0f * r - frame.time + 3.0f * a) + sin(7.0f * p.x + frame.time) * cos(5.0f * p.y);
    const float3 colour = (0.5f + 0.5f * cos(v * 2.0f + (float3)(0.0f, 2.0f, 4.0f))) * exp(-0.6f * r * r);
    return (float4)(pow(fmax(colour, 0.0f), (float3)(0.4545f)), 1.0f);
}
