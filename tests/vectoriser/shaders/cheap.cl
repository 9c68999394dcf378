// Hardly any work, so that what surrounds a shader counts.
float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 uv = convert_float2(pixel) / convert_float2(frame.size);
    const int cell = frame.size.y / 18;
    const float square = (float)((pixel.x / cell + pixel.y / cell) % 2);
    return (float4)(uv, square * smoothstep(0.2f, 0.8f, uv.x), 1.0f);
}
