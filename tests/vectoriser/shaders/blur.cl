// A 9x9 Gaussian blur of the picture.
float4 shade(int2 pixel, Frame frame, Input input) {
    float4 sum = (float4)(0.0f);
    for (int y = -4; y <= 4; ++y) {
        for (int x = -4; x <= 4; ++x) {
            sum += exp(-(float)(x * x + y * y) / 8.0f) * input_at(input, pixel + (int2)(x, y));
        }
    }
    return sum / sum.w;
}
