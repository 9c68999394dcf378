// No loop, and many of the rarer built-ins.
float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 p = (convert_float2(pixel) + 0.5f) / convert_float2(frame.size) * 1.9f - 0.95f;
    const float3 n = normalize(cross((float3)(p, 1.0f), (float3)(0.3f, 1.0f, 0.2f)));
    const float a = asin(p.x) * acos(p.y) + tan(p.x * p.y) + atan(3.0f * n.z);
    const float b = sinh(p.x) / cosh(2.0f * p.y) + asinh(4.0f * p.y) + atanh(p.x) * 0.2f;
    const float c = log(2.0f + p.x) * exp2(p.y) + log2(1.5f + n.x) * rsqrt(2.0f + p.y) + sign(p.x) * step(0.0f, p.y);
    const float d = fabs(fmod(degrees(fabs(a)), 40.0f) / 20.0f - 1.0f);
    return (float4)(0.5f + 0.2f * (float3)(a, b, c) + 0.1f * d, 1.0f);
}
