// A median filter, which sorts a small array, and a palette that is looked up by the result.
constant float3 palette[4] = {(float3)(0.1f, 0.0f, 0.3f), (float3)(0.8f, 0.1f, 0.3f), (float3)(1.0f, 0.7f, 0.1f),
                              (float3)(1.0f, 1.0f, 0.9f)};

float4 shade(int2 pixel, Frame frame, Input input) {
    float values[9];
    for (int i = 0; i < 9; ++i) {
        const float4 colour = input_at(input, pixel / 2 + (int2)(i % 3 - 1, i / 3 - 1));
        values[i] = (colour.x + colour.y + colour.z) / 3.0f;
    }
    for (int i = 0; i < 5; ++i) {
        for (int j = i + 1; j < 9; ++j) {
            if (values[j] < values[i]) {
                const float lesser = values[j];
                values[j] = values[i];
                values[i] = lesser;
            }
        }
    }
    const float place = values[4] * 2.999f;
    const int entry = (int)(place);
    return (float4)(mix(palette[entry], palette[entry + 1], place - (float)(entry)), 1.0f);
}
