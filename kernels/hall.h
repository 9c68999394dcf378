// The hall of scene `hdr` and its windows, in what GLSL and OpenCL C have in common: GL lights the surfaces
// by it, and OpenCL the air. x is to the right, y up, and z along the hall. The includer defines REAL, a
// float or a vector of them, and FUNCTION.

#define HALF_WIDTH 3.0f
#define BAY 3.0f
// Towards the sun, for each unit of x.
#define SUN_RISE 0.8f
#define SUN_AHEAD 0.45f

FUNCTION REAL wrapped(REAL value) { return value - floor(value); }
FUNCTION REAL within_0_1(REAL value) { return min(max(value, 0.0f), 1.0f); }

/// How much light the right wall lets through, in 0..1. Edges are 1 / `sharpness` wide.
FUNCTION REAL window(REAL y, REAL z, REAL sharpness) {
    REAL across = (wrapped(z * (1.0f / BAY)) - 0.5f) * BAY;
    REAL arch = max(y - 3.7f, 0.0f);
    REAL inside = min((0.5f - across * across - arch * arch) * 0.7f, y - 1.4f);
    // Of each twelve bays, the last five are walled up.
    return within_0_1(min(inside, 58.0f - 100.0f * wrapped(z * (1.0f / (12.0f * BAY)))) * sharpness + 0.5f);
}

/// The glass runs from amber (0) to blue (1), up each window and along the hall.
FUNCTION REAL glass(REAL y, REAL z) {
    REAL phase = wrapped(floor(z * (1.0f / BAY)) * 0.25f + y * 0.17f) * 2.0f - 1.0f;
    return within_0_1(phase * phase * 2.5f - 0.3f);
}
FUNCTION REAL glass_red(REAL hue) { return 1.0f - 0.94f * hue; }
FUNCTION REAL glass_green(REAL hue) { return 0.56f + hue * (0.6f * hue - 0.8f); }
FUNCTION REAL glass_blue(REAL hue) { return 0.14f + 0.86f * hue * hue; }
