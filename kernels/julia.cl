// Colours each point z by how many steps of z = z * z + c it takes before |z|^2 reaches 4.

typedef struct {
    float2 corner;  // The z of pixel (0, 0).
    float2 step;    // From one pixel to the next.
    float2 c;
} JuliaView;

typedef struct {
    intN red, green, blue;
} Bytes;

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

kernel void julia(OutPicture out, int2 size, JuliaView view, int iterations) {
    if (is_outside(size)) return;
    const Bytes colour = julia_colour(view, iterations);
    put_bytes(out, size, colour.red, colour.green, colour.blue);
}
