// A long fixed loop: the sum of 64 waves.
float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 p = convert_float2(pixel) / 60.0f;
    float sum = 0.0f;
    for (int i = 0; i < 64; ++i) {
        const float angle = (float)(i) * 2.39996f;
        sum += cos(dot(p, (float2)(cos(angle), sin(angle))) * (1.0f + 0.05f * (float)(i)) + frame.time);
    }
    return (float4)(0.5f + 0.5f * tanh(sum * (float3)(0.1f, 0.2f, 0.4f)), 1.0f);
}
