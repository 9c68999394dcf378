// A source, a filter, then before and after side by side. It follows julia.cl and planes.h.

kernel void julia_source(OutPlane out, int2 size, JuliaView view, int iterations) {
    if (is_outside(size)) return;
    const Bytes colour = julia_colour(view, iterations);
    write_plane(out, size, pack_rgb(colour.red, colour.green, colour.blue));
}

/// Scales a picture of RGBA bytes. Each pixel is the mean over its footprint, made at least one source
/// pixel wide: that averages when shrinking, interpolates when enlarging, and is exact at the same size.
kernel void fit(OutPlane out, int2 size, global const uint* restrict rgba, int2 from, float2 scale) {
    if (is_outside(size)) return;
    const float reach_x = (scale.x > 1 ? scale.x : 1) / 2, reach_y = (scale.y > 1 ? scale.y : 1) / 2;
    const float top = (lane_y() + 0.5f) * scale.y - reach_y, bottom = top + 2 * reach_y;
    const floatN left = (to_floatN(lane_x()) + 0.5f) * scale.x - reach_x, right = left + 2 * reach_x;
    const int columns = scale.x == 1 ? 1 : (int)(2 * reach_x) + 2;

    Mean mean = no_pixels();
    for (int y = (int)top; y < bottom; ++y) {
        global const uint* row = rgba + (size_t)CLAMP(y, 0, from.y - 1) * from.x;
        const float height = CLAMP(y + 1.0f, top, bottom) - CLAMP((float)y, top, bottom);
        for (int i = 0; i < columns; ++i) {
            int x[LANES];
            uint each[LANES];
            store_lanes(to_intN(left) + i, x);
            for (int lane = 0; lane < LANES; ++lane) each[lane] = row[CLAMP(x[lane], 0, from.x - 1)];
            const floatN start = to_floatN(load_lanes(x)), end = start + 1.0f;
            add_pixels(&mean, load_lanes(each), (CLAMP(end, left, right) - CLAMP(start, left, right)) * height);
        }
    }
    const uintN abgr = mean_pixels(&mean);
    write_plane(out, size, (abgr & 0xFF00FF00u) | (abgr >> 16 & 255) | (abgr & 255) << 16);
}

/// The length of each colour's gradient, by the 3x3 Sobel operator.
__attribute__((flatten)) kernel void sobel(OutPlane out, int2 size, InPlane in) {
    if (is_outside(size)) return;
    uintN near[9];
#pragma unroll
    for (int i = 0; i < 9; ++i) near[i] = read_plane(in, size, lane_origin().x + i % 3 - 1, lane_y() + i / 3 - 1);

    uintN argb = near[4] & 0xFF000000u;
    FOR_COLOURS(c) {
        // A neighbour differs only as far as it is opaque, so that its hidden colour draws no edge.
        intN change[9];
#pragma unroll
        for (int i = 0; i < 9; ++i) change[i] = (channel(near[i], c) - channel(near[4], c)) * channel(near[i], 3);
        const intN falling = change[8] - change[0], rising = change[2] - change[6];
        const floatN across = to_floatN(falling + rising + 2 * (change[5] - change[3])) * (1.0f / 255);
        const floatN down = to_floatN(falling - rising + 2 * (change[7] - change[1])) * (1.0f / 255);
        argb |= as_channel(sqrt(across * across + down * down), c);
    }
    write_plane(out, size, argb);
}

/// An unsharp mask: adds one and a half times what the blur took away.
kernel void sharpen(OutPlane out, int2 size, InPlane in, InPlane blurred) {
    if (is_outside(size)) return;
    const uintN sharp = read_plane(in, size, lane_origin().x, lane_y());
    const uintN soft = read_plane(blurred, size, lane_origin().x, lane_y());
    uintN argb = sharp & 0xFF000000u;
    FOR_COLOURS(c) argb |= as_channel(to_floatN(channel(sharp, c)) * 2.5f - to_floatN(channel(soft, c)) * 1.5f, c);
    write_plane(out, size, argb);
}

/// Centres the picture on black: `before` left of column `split`, and `after` from there on.
kernel void show(OutPicture out, int2 size, InPlane before, InPlane after, int2 inner, int split, int slider) {
    if (is_outside(size)) return;
    const int2 margin = (size - inner) >> 1;
    const int2 place = lane_origin() - margin;
    uintN argb = read_plane(after, inner, place.x, place.y);
    if (lane_origin().x < split) argb = lane_x() < split ? read_plane(before, inner, place.x, place.y) : argb;

    const intN x = lane_x() - margin.x;
    argb = x >= 0 && x < inner.x ? argb : (uintN)0xFF000000u;
    if (place.y < 0 || place.y >= inner.y) argb = 0xFF000000u;
    if (slider) {
        // A white line with a round grip.
        const floatN across = to_floatN(lane_x() - split) + 0.5f;
        const float down = lane_y() + 0.5f - size.y * 0.5f;
        argb = across * across < 1.0f || across * across + down * down < 64.0f ? (uintN)0xFFFFFFFFu : argb;
    }
    put_packed(out, size, argb);
}
