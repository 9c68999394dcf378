// Colours each point z by how many steps of z = z * z + c it takes before |z|^2 reaches 4.
kernel void julia(OutPicture out, int2 size, float2 corner, float2 step, float2 c, int iterations) {
    if (is_outside(size)) return;
    floatN x = corner.x + to_floatN(lane_x()) * step.x;
    floatN y = corner.y + lane_y() * step.y;

    // A point that has escaped never comes back, so its lane may run on: it just stops counting.
    intN steps = 0;
    for (int i = 0; i < iterations; ++i) {
        const floatN yy = y * y;
        const intN inside = x * x + yy < 4.0f;
        if (!any_lane(inside)) break;
        steps += COUNT(inside);
        y = (x + x) * y + c.y;
        x = x * x + (c.x - yy);
    }

    // Night blue through magenta and orange to pale gold.
    const floatN t = to_floatN(steps) * (1.0f / iterations);
    put_rgb(out, size, t * (2.0f - t), t * t * 0.9f, 0.12f + t * (2.6f + t * (t * 4.0f - 6.2f)));
}
