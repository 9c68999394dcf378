// Sobel's edges over a swirl of the picture: constant tables, and reads from scattered places.
constant float weights[9] = {-1.0f, 0.0f, 1.0f, -2.0f, 0.0f, 2.0f, -1.0f, 0.0f, 1.0f};

float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 p = convert_float2(pixel - frame.size / 2);
    const float turn = 2.0f * native_exp(-dot(p, p) / 60000.0f);
    const float2 q = (float2)(p.x * native_cos(turn) - p.y * half_sin(turn), p.x * native_sin(turn) + p.y * half_cos(turn));
    const int2 place = convert_int2(floor(q * 0.5f + 0.26f)) + input.size / 2;
    float2 slope = (float2)(0.0f);
    for (int i = 0; i < 9; ++i) {
        const float light = dot(input_at(input, place + (int2)(i % 3 - 1, i / 3 - 1)).xyz, (float3)(0.3f, 0.6f, 0.1f));
        slope += light * (float2)(weights[i], weights[i % 3 * 3 + i / 3]);
    }
    return (float4)(input_at(input, place).xyz * 0.6f + fast_length(slope), 1.0f);
}
