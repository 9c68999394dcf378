// Voronoi cells: nested loops, an integer hash, and sincos.
uint scramble(uint x) {
    x = (x ^ (x >> 16)) * 0x45D9F3Bu;
    x = (x ^ (x >> 13)) * 0x2C1B3C6Du;
    return x ^ (x >> 16);
}

float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 p = (convert_float2(pixel) + 0.5f) / 64.0f;
    const int2 home = convert_int2(floor(p));
    float nearest = 9.0f;
    float second = 9.0f;
    uint owner = 0u;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const int2 cell = home + (int2)(x, y);
            const uint id = scramble((uint)(cell.x + 1000 * cell.y + 5000));
            float c;
            const float s = sincos((float)(id & 1023u) + frame.time, &c);
            const float d = distance(p, convert_float2(cell) + 0.5f + 0.4f * (float2)(c, s));
            if (d < nearest) {
                second = nearest;
                nearest = d;
                owner = id;
            } else if (d < second) {
                second = d;
            }
        }
    }
    const float3 colour = convert_float3((uint3)(owner, owner >> 8, owner >> 16) & 255u) / 255.0f;
    return (float4)(colour * smoothstep(0.0f, 0.1f, second - nearest), 1.0f);
}
