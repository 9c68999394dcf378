// Bloom: what is bright is blurred and added back. It follows planes.h, whose blur it uses.
// The glow keeps one row in `shrink`, which makes a wide blur cheap and leaves the lanes side by side.

#define THRESHOLD 155

/// The mean, over `shrink` rows, of what each colour has above the threshold, stretched to 0..255.
kernel void keep_bright(OutPlane glow, int2 glow_size, InPicture in, int2 size, int shrink) {
    if (is_outside(glow_size)) return;
    intN sum[3] = {(intN)0, (intN)0, (intN)0};
    for (int y = lane_y() * shrink; y < (lane_y() + 1) * shrink; ++y) {
        const uintN argb = get_packed(in, size, (int2)(lane_origin().x, y < size.y ? y : size.y - 1));
        FOR_COLOURS(c) sum[c] += channel(argb, c) > THRESHOLD ? channel(argb, c) - THRESHOLD : (intN)0;
    }
    uintN bright = 0xFF000000u;
    FOR_COLOURS(c) bright |= as_channel(to_floatN(sum[c]) * (255.0f / (255 - THRESHOLD) / shrink), c);
    write_plane(glow, glow_size, bright);
}

kernel void add_glow(OutPicture out, int2 size, InPicture in, InPlane glow, int2 glow_size, int shrink,
                     float strength) {
    if (is_outside(size)) return;
    // Between two rows of the glow. It is counted from row -1, so that the cast rounds down.
    const float row = (lane_y() + 0.5f) / shrink + 0.5f;
    const float lower_share = (row - (int)row) * strength, upper_share = strength - lower_share;
    const uintN upper = read_plane(glow, glow_size, lane_origin().x, (int)row - 1);
    const uintN lower = read_plane(glow, glow_size, lane_origin().x, (int)row);
    const uintN plain = get_packed(in, size, lane_origin());

    uintN argb = 0xFF000000u;
    FOR_COLOURS(c) {
        const floatN light = to_floatN(channel(upper, c)) * upper_share + to_floatN(channel(lower, c)) * lower_share;
        argb |= as_channel(to_floatN(channel(plain, c)) + light, c);
    }
    put_packed(out, size, argb);
}
