// Paints in layers, from back to front: balloons drift over the hills at dusk.
//   clgl --kernel landscape.cl
// Its first frame is the default picture:
//   clgl --kernel landscape.cl --headless --screenshot assets/landscape.png

// The same number in 0..1 for the same n.
float random(int n) {
    uint bits = (uint)n * 0x9E3779B1u + 0x1234567u;
    bits = (bits ^ bits >> 15) * 0x85EBCA77u;
    return ((bits ^ bits >> 13) & 0xFFFF) / 65535.0f;
}

// Random heights at the whole numbers, joined by straight lines.
float zigzag(float x) {
    const float whole = floor(x);
    return mix(random((int)whole), random((int)whole + 1), x - whole);
}

// Lays `paint` where `depth`, in pixels, is positive, with a smooth edge.
float3 cover(float3 behind, float3 paint, float depth) {
    return mix(behind, paint, clamp(depth + 0.5f, 0.0f, 1.0f));
}

float3 balloon(float3 behind, float2 offset, float radius, float3 stripe) {
    const float2 place = offset / radius;
    if (fabs(place.x) > 1.1f || fabs(place.y - 0.4f) > 1.5f) return behind;

    // A ball that runs into a cone, above two ropes and a basket.
    const float across = fabs(place.x);
    const float width = place.y < 0.6f ? sqrt(max(1 - place.y * place.y, 0.001f)) : 1.25f - 0.75f * place.y;
    const float depth = place.y < 0.6f ? 1 - length(place) : min((width - across) * 0.8f, 1.4f - place.y);
    const float gore = fabs(fmod(fabs(asin(clamp(place.x / width, -1.0f, 1.0f))) * 1.3f, 1.0f) - 0.5f) - 0.25f;
    const float3 cloth = cover((float3)(1.0f, 0.93f, 0.8f), stripe, gore * radius * width * 0.7f);
    const float3 wicker = (float3)(0.25f, 0.12f, 0.12f);
    behind = cover(behind, wicker, min(0.012f - fabs(across - 0.13f), 0.2f - fabs(place.y - 1.5f)) * radius);
    behind = cover(behind, wicker, min(0.16f - across, 0.11f - fabs(place.y - 1.7f)) * radius);
    return cover(behind, cloth * (0.95f - 0.16f * place.y), depth * radius);
}

float4 shade(int2 pixel, Frame frame, Input input) {
    const float unit = frame.size.y;
    const float2 here = convert_float2(pixel) + 0.5f;
    const float2 place = here / unit;

    const float3 dusk = mix((float3)(0.13f, 0.16f, 0.42f), (float3)(0.93f, 0.42f, 0.45f), min(place.y * 2.6f, 1.0f));
    float3 colour = mix(dusk, (float3)(1.0f, 0.8f, 0.45f), smoothstep(0.3f, 0.6f, place.y));
    colour = cover(colour, (float3)(1.0f, 0.96f, 0.78f), (0.11f - distance(place, (float2)(1.1f, 0.44f))) * unit);

    for (int ridge = 0; ridge < 5; ++ridge) {
        const float near = ridge / 4.0f;
        const float x = place.x + 7 * ridge + frame.time * 0.01f * (1 + ridge * ridge);
        float top = 0.6f + 0.36f * near - (0.17f - 0.06f * near) * (zigzag(x * (4.5f - 2 * near)) + 0.2f * zigzag(x * 15));
        if (ridge > 2) {  // Fir trees.
            const float row = x * (150 - 30 * ridge);
            top -= (0.5f - fabs(row - floor(row) - 0.5f)) * (0.3f + random((int)row)) * 0.05f * (ridge - 2);
        }
        const float3 rock = mix((float3)(0.72f, 0.36f, 0.5f), (float3)(0.04f, 0.07f, 0.17f), sqrt(near));
        const float mist = clamp((place.y - 0.5f - 0.36f * near) * 2.2f, 0.0f, 1.0f) * (1 - near);
        colour = cover(colour, mix(rock, (float3)(1.0f, 0.7f, 0.6f), mist), (place.y - top) * unit * (ridge > 2 ? 0.4f : 0.8f));
    }

    const float bob = 0.02f * sin(frame.time * 0.6f);
    colour = balloon(colour, here - (float2)(0.82f, 0.2f - bob) * unit, 0.045f * unit, (float3)(0.95f, 0.65f, 0.1f));
    colour = balloon(colour, here - (float2)(1.45f, 0.25f - bob) * unit, 0.085f * unit, (float3)(0.05f, 0.6f, 0.65f));
    colour = balloon(colour, here - (float2)(0.5f, 0.3f + bob) * unit, 0.15f * unit, (float3)(0.85f, 0.13f, 0.2f));
    return (float4)(colour, 1);
}
