// Pictures on their way between kernels: plain buffers, laid out like a buffer OutPicture.

#define OutPlane global uint* restrict
#define InPlane global const uint* restrict

/// Blue, green, red and alpha are channels 0 to 3. Each is in 0..255.
INLINE intN channel(uintN argb, int which) { return as_intN(argb >> 8 * which & 255); }
INLINE uintN as_channel(floatN value, int which) {
    return as_uintN(to_intN(CLAMP(value, (floatN)0.0f, (floatN)255.0f) + 0.5f)) << 8 * which;
}
#define FOR_COLOURS(c) _Pragma("unroll") for (int c = 0; c < 3; ++c)

/// LANES pixels from (x, y) on. Beyond an edge, the nearest pixel stands in.
INLINE uintN read_plane(InPlane plane, int2 size, int x, int y) {
    global const uint* row = plane + (size_t)CLAMP(y, 0, size.y - 1) * row_stride(size.x);
    if (LANES > 1 && __builtin_expect(x >= 0 && x + LANES <= size.x, 1)) return load_lanes(row + x);
    uint each[LANES];
#pragma unroll 1
    for (int i = 0; i < LANES; ++i) each[i] = row[CLAMP(x + i, 0, size.x - 1)];
    return load_lanes(each);
}

/// This work-item's own pixels.
INLINE void write_plane(OutPlane plane, int2 size, uintN argb) {
    ((global uintN*)(plane + get_global_id(1) * row_stride(size.x)))[get_global_id(0)] = argb;
}

/// A weighted mean of pixels, in which a colour counts only as far as it is opaque.
typedef struct {
    floatN colour[3], opacity, weight;
} Mean;

// Added to every alpha, so that the mean of transparent pixels still has their colour.
#define FAINT (1.0f / 1024)

INLINE Mean no_pixels(void) {
    const Mean mean = {{(floatN)0.0f, (floatN)0.0f, (floatN)0.0f}, (floatN)0.0f, (floatN)0.0f};
    return mean;
}

INLINE void add_pixels(Mean* mean, uintN argb, floatN weight) {
    const floatN opacity = to_floatN(channel(argb, 3)) * weight + FAINT * weight;
    FOR_COLOURS(c) mean->colour[c] += to_floatN(channel(argb, c)) * opacity;
    mean->opacity += opacity;
    mean->weight += weight;
}

INLINE uintN mean_pixels(const Mean* mean) {
    const floatN scale = 1.0f / mean->opacity;
    uintN argb = as_channel(mean->opacity / mean->weight, 3);
    FOR_COLOURS(c) argb |= as_channel(mean->colour[c] * scale, c);
    return argb;
}

/// One direction of a Gaussian blur: `radius` taps to each side, `step` apart, with sigma = (radius + 1) / 3.
kernel void blur(OutPlane out, int2 size, InPlane in, int2 step, int radius) {
    if (is_outside(size)) return;
    const int2 pixel = lane_origin();
    // Each weight follows from the one before, so there is one exp() for the lot.
    const float falloff = 4.5f / ((radius + 1) * (radius + 1));
    const float change = exp(-2 * falloff);
    float ratio = exp((2 * radius - 1) * falloff);
    float weight = 1;
    Mean mean = no_pixels();
    for (int i = -radius; i <= radius; ++i) {
        add_pixels(&mean, read_plane(in, size, pixel.x + i * step.x, pixel.y + i * step.y), weight);
        weight *= ratio;
        ratio *= change;
    }
    write_plane(out, size, mean_pixels(&mean));
}
