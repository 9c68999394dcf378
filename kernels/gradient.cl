// Red is the frame's index, green is round(255 x / width), and blue is round(255 y / height).

// Exact on every device, which float division is not, and vector code, which integer division is not:
// an estimate that can only be one too low, then a correction.
INLINE intN ramp(intN place, int length) {
    const intN twice = 510 * place + length;
    const intN low = to_intN(to_floatN(twice) * (0.49999f / length));
    return twice - low * (2 * length) >= 2 * length ? low + 1 : low;
}

kernel void gradient(OutPicture out, int2 size, int frame) {
    if (is_outside(size)) return;
    put_bytes(out, size, (intN)(frame & 255), ramp(lane_x(), size.x), ramp((intN)lane_y(), size.y));
}
