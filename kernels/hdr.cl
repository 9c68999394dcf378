// From GL's half-float colour and its depth to the screen. Sunbeams, glare and the exposure are worked out on a
// small copy of the frame, in which a pixel stands for `shrink` by `shrink`. hall.h stands in front of this.

#define BINS 64  // Four to each doubling of the light, from 2^-10 up.
#define BEAM_STEPS 24

/// For light, which is finite and not negative. vload_half is a call on CPU drivers.
#define HALF_BITS_TO_FLOAT(bits) ((((bits) & 0x7FFFu) << 13) + (112u << 23))

/// The mean colour of each block, and how far away its middle is.
kernel void shrink_frame(global float4* restrict colours, global float* restrict distances, int2 reduced,
                         global const ushort4* restrict halves, read_only image2d_t depth, int2 size, int shrink) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= reduced.x || y >= reduced.y) return;
    float4 sum = 0;
    for (int row = y * shrink; row < (y + 1) * shrink; ++row) {
        for (int column = x * shrink; column < (x + 1) * shrink; ++column) {
            const ushort4 bits = halves[(size_t)CLAMP(row, 0, size.y - 1) * size.x + CLAMP(column, 0, size.x - 1)];
            sum += as_float4(HALF_BITS_TO_FLOAT((uint4)(bits.x, bits.y, bits.z, bits.w)));
        }
    }
    colours[y * reduced.x + x] = sum / (float)(shrink * shrink);
    const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    const float nearness = 1 - read_imagef(depth, nearest, (int2)(x, y) * shrink + shrink / 2).x;
    distances[y * reduced.x + x] = 0.1f / CLAMP(nearness, 0.1f / 24, 1.0f);
}

/// Adds up the sunlit dust between the eye and the surface. The ray of pixel (x, y) is ray + x across + y down.
__attribute__((flatten)) kernel void light_beams(global float4* restrict beams, int2 reduced,
                                                 global const float* restrict distances, float3 eye, float3 ray,
                                                 float3 across, float3 down, float dust) {
    if (is_outside(reduced)) return;
    const int first = lane_y() * reduced.x + lane_origin().x;
    const floatN column = to_floatN(lane_x());
    ray += (float)lane_y() * down;
    const floatN stride = load_lanes(distances + first) * (1.0f / BEAM_STEPS);
    const floatN x = (ray.x + column * across.x) * stride, y = (ray.y + column * across.y) * stride,
                 z = (ray.z + column * across.z) * stride;
    // Neighbours start at different parts of a step, which turns bands into a grain that the blur removes.
    floatN along = to_floatN((lane_x() * 2 + lane_y() * 3) & 3) * 0.25f + to_floatN(lane_x() >> 1 & 1) * 0.125f + 0.0625f;
    floatN red = 0, green = 0, blue = 0;
    for (int step = 0; step < BEAM_STEPS; ++step, along += 1.0f) {
        const floatN to_wall = HALF_WIDTH - (eye.x + along * x);
        const floatN pane_y = eye.y + along * y + SUN_RISE * to_wall, pane_z = eye.z + along * z + SUN_AHEAD * to_wall;
        const floatN light = window(pane_y, pane_z, (floatN)5.0f), hue = glass(pane_y, pane_z);
        red += light * glass_red(hue), green += light * glass_green(hue), blue += light * glass_blue(hue);
    }
    const floatN scale = dust * sqrt(x * x + y * y + z * z);
    float reds[LANES], greens[LANES], blues[LANES];
    store_lanes(red * scale, reds), store_lanes(green * scale, greens), store_lanes(blue * scale, blues);
    for (int i = 0; i < LANES && lane_origin().x + i < reduced.x; ++i) beams[first + i] = (float4)(reds[i], greens[i], blues[i], 0);
}

/// Each work-group counts its share of the pixels in local memory, where atomics are cheap, and only then adds
/// its BINS totals to the global ones.
kernel void count_light(global uint* histogram, local uint* counts, global const float4* restrict colours,
                        global const float4* restrict beams, int pixels) {
    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int pixel = get_global_id(0); pixel < pixels; pixel += get_global_size(0)) {
        const float4 colour = colours[pixel] + beams[pixel];
        const float luminance = 0.2126f * colour.x + 0.7152f * colour.y + 0.0722f * colour.z;
        // A float's exponent and its first two binary places are nearly four times its logarithm.
        const int bin = (as_int(luminance) >> 21) - (127 - 10) * 4;
        atomic_inc(&counts[CLAMP(bin, 0, BINS - 1)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) atomic_add(&histogram[bin], counts[bin]);
}

/// Moves `stops`, the logarithm of the light that the eye is used to, a `share` of the way to this frame's.
/// The darkest 40% of the pixels and the brightest 5% have no say. One work-item runs it, and empties the histogram.
kernel void adapt(global float* stops, global uint* histogram, int pixels, float share) {
    const float low = 0.4f * pixels, high = 0.95f * pixels;
    float below = 0, sum = 0;
    for (int bin = 0; bin < BINS; ++bin) {
        const float above = below + histogram[bin];
        sum += (CLAMP(above, low, high) - CLAMP(below, low, high)) * ((bin + 0.5f) / 4 - 10);
        below = above;
        histogram[bin] = 0;
    }
    stops[0] += share * (sum / (high - low) - stops[0]);
    // The dark is brightened only in part, so that it still looks dark.
    stops[1] = 0.3f * exp2(-0.8f * stops[0]);
}

/// A blur along a line of `length` pixels, `pitch` apart, with the weights of a tent.
INLINE float4 tent(global const float4* line, int place, int length, int pitch, int radius) {
    float4 sum = 0;
#pragma unroll
    for (int i = -radius; i <= radius; ++i) sum += line[CLAMP(place + i, 0, length - 1) * pitch] * (float)(radius + 1 - (i < 0 ? -i : i));
    return sum * (1.0f / ((radius + 1) * (radius + 1)));
}

/// A wide blur of the colours is the glare. The haze is that and a narrow blur of the beams.
kernel void blur_across(global float4* restrict glare, global float4* restrict soft_beams, int2 reduced,
                        global const float4* restrict colours, global const float4* restrict beams) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= reduced.x || y >= reduced.y) return;
    glare[y * reduced.x + x] = tent(colours + y * reduced.x, x, reduced.x, 1, 7);
    soft_beams[y * reduced.x + x] = tent(beams + y * reduced.x, x, reduced.x, 1, 2);
}

kernel void blur_down(global float4* restrict haze, int2 reduced, global const float4* restrict glare,
                      global const float4* restrict beams) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= reduced.x || y >= reduced.y) return;
    haze[y * reduced.x + x] = 0.12f * tent(glare + x, y, reduced.y, reduced.x, 7) + tent(beams + x, y, reduced.y, reduced.x, 2);
}

/// Stretches each row of the haze to the frame's width, as a row of red, one of green and one of blue, so that
/// tone_map can load them side by side.
kernel void widen(global float* restrict rows, int2 size, global const float4* restrict haze, int2 reduced, int shrink) {
    const int x = get_global_id(0), y = get_global_id(1), stride = row_stride(size.x);
    if (x >= stride || y >= reduced.y) return;
    const float place = CLAMP((x + 0.5f) / shrink - 0.5f, 0.0f, reduced.x - 1.0f);
    const int left = (int)place, right = left + 1 < reduced.x ? left + 1 : left;
    const float4 light = haze[y * reduced.x + left] + (haze[y * reduced.x + right] - haze[y * reduced.x + left]) * (place - left);
    rows[(3 * y + 0) * stride + x] = light.x;
    rows[(3 * y + 1) * stride + x] = light.y;
    rows[(3 * y + 2) * stride + x] = light.z;
}

/// Like film: dark tones gain contrast, and bright ones roll off towards white. The root is the screen's gamma.
INLINE floatN developed(floatN light) { return sqrt(light * (light + 0.1f) / (light * (light + 0.75f) + 0.4f)); }

__attribute__((flatten)) kernel void tone_map(OutPicture out, int2 size, global const uint* restrict halves,
                                              global const float* restrict rows, int2 reduced, int shrink,
                                              global const float* restrict stops, float gain) {
    if (is_outside(size)) return;
    const int2 pixel = lane_origin();
    halves += 2 * ((size_t)pixel.y * size.x + pixel.x);
#if LANES == 1
    const uintN red_green = halves[0], blue_alpha = halves[1];
#else
    const uintN first = load_lanes(halves), second = load_lanes(halves + LANES);
    const uintN red_green = (uintN)(first.even, second.even), blue_alpha = (uintN)(first.odd, second.odd);
#endif
    const uintN bits[3] = {red_green, red_green >> 16, blue_alpha};

    const float place = CLAMP((pixel.y + 0.5f) / shrink - 0.5f, 0.0f, reduced.y - 1.0f);
    const int upper = (int)place, lower = upper + 1 < reduced.y ? upper + 1 : upper, stride = row_stride(size.x);
    floatN shown[3];
#pragma unroll
    for (int c = 0; c < 3; ++c) {
        const floatN above = load_lanes(rows + (3 * upper + c) * stride + pixel.x);
        const floatN below = load_lanes(rows + (3 * lower + c) * stride + pixel.x);
        const floatN light = as_floatN(HALF_BITS_TO_FLOAT(bits[c])) + above + (below - above) * (place - upper);
        shown[c] = developed(light * (stops[1] * gain));
    }
    put_rgb(out, size, shown[0], shown[1], shown[2]);
}
