// Colours each point z by how many steps of z = z * z + c it takes to escape.

typedef struct {
    float2 corner;  // The z of pixel (0, 0).
    float2 step;    // From one pixel to the next.
    float2 c;
} JuliaView;

typedef struct {
    intN red, green, blue;
} Bytes;

/// One flat band for each number of steps before |z|^2 reaches 4.
INLINE Bytes julia_colour(JuliaView view, int iterations) {
    floatN x = view.corner.x + to_floatN(lane_x()) * view.step.x;
    floatN y = view.corner.y + lane_y() * view.step.y;

    // A point that has escaped never comes back, so its lane may run on: it just stops counting.
    intN steps = 0;
    for (int i = 0; i < iterations; ++i) {
        const floatN yy = y * y;
        const intN inside = x * x + yy < 4.0f;
        if (!any_lane(inside)) break;
        steps += COUNT(inside);
        y = (x + x) * y + view.c.y;
        x = x * x + (view.c.x - yy);
    }

    // Night blue through magenta and orange to pale gold. No channel leaves 0..255, so none is clamped.
    const floatN t = to_floatN(steps) * (1.0f / iterations);
    const Bytes colour = {to_intN(t * (510.0f - 255.0f * t) + 0.5f), to_intN(t * t * 229.5f + 0.5f),
                          to_intN(31.1f + t * (663.0f + t * (t * 1020.0f - 1581.0f)))};
    return colour;
}

kernel void julia_bands(OutPicture out, int2 size, JuliaView view, int iterations) {
    if (is_outside(size)) return;
    const Bytes colour = julia_colour(view, iterations);
    put_bytes(out, size, colour.red, colour.green, colour.blue);
}

/// Within 0.002, from the exponent's bits and a cubic. A CPU driver would make a call of log2().
INLINE floatN quick_log2(floatN value) {
    const intN bits = as_intN(value);
    const floatN fraction = as_floatN((bits & 0x7FFFFF) | 0x3F800000) - 1.0f;
    return to_floatN((bits >> 23) - 127) + fraction + fraction * (1.0f - fraction) * (0.42286f - 0.15639f * fraction);
}

// Evenly spaced along the palette: night, navy, blue, cyan, white, gold, coral, plum.
#define PALETTE_STOPS 8
constant float julia_palette[PALETTE_STOPS][3] = {{4, 6, 18},      {10, 20, 56},   {24, 74, 140}, {60, 170, 200},
                                                  {235, 245, 235}, {255, 190, 80}, {215, 70, 80}, {70, 20, 80}};

/// Straight lines between the stops, as a sum of ramps: vectors cannot index a table.
INLINE floatN palette_channel(floatN place, int channel) {
    floatN sum = julia_palette[0][channel];
#pragma unroll
    for (int stop = 1; stop < PALETTE_STOPS; ++stop) {
        const floatN ramp = place - (float)(stop - 1);
        sum += (julia_palette[stop][channel] - julia_palette[stop - 1][channel]) * CLAMP(ramp, (floatN)0.0f, (floatN)1.0f);
    }
    return sum;
}

/// No bands: how far a point overshoots the escape radius gives the fraction of a step.
kernel void julia(OutPicture out, int2 size, JuliaView view, int iterations) {
    if (is_outside(size)) return;
    const float escape = 256.0f;
    floatN x = view.corner.x + to_floatN(lane_x()) * view.step.x;
    floatN y = view.corner.y + lane_y() * view.step.y;
    floatN xx = x * x, yy = y * y;

    floatN last = xx + yy;  // |z|^2, which stays as it was when the point escaped.
    floatN nearest = last;
    intN steps = 0;
    for (int i = 0; i < iterations; ++i) {
        const intN inside = last < escape;
        if (!any_lane(inside)) break;
        steps += COUNT(inside);
        y = (x + x) * y + view.c.y;
        x = xx - yy + view.c.x;
        xx = x * x;
        yy = y * y;
        last = inside ? xx + yy : last;
        nearest = last < nearest ? last : nearest;
    }

    const floatN overshoot = quick_log2(quick_log2(last > escape ? last : (floatN)escape)) - 3.0f;
    floatN slowness = (to_floatN(steps) - overshoot) * (1.0f / iterations);
    slowness = slowness > 0.0f ? slowness : (floatN)0.0f;
    const floatN place = sqrt(slowness) * 8.0f - 1.0f;
    // What never escapes would be one flat colour, so it glows where its orbit came close to 0.
    const floatN glow = slowness * slowness * slowness * slowness / (1.0f + 400.0f * nearest);
    put_rgb(out, size, (palette_channel(place, 0) + 185.0f * glow) * (1.0f / 255),
            (palette_channel(place, 1) + 170.0f * glow) * (1.0f / 255),
            (palette_channel(place, 2) + 70.0f * glow) * (1.0f / 255));
}
