// Northern lights over a mountain lake. The three samples differ only in the kernel, at the end.
//
// It is all scalar arithmetic, inlined into one loop over SPAN pixels, because a CPU driver can vectorise
// that. PoCL 3.1 cannot once the loop holds a built-in function or a float3. A GPU does not mind either way.
#define SPAN 8
#define INLINE static inline __attribute__((always_inline))

INLINE float saturate(float v) {
    return v < 0.0f ? 0.0f : v > 1.0f ? 1.0f : v;
}

// From 1 at 0 towards 0 on either side, much like exp(-v * v).
INLINE float bell(float v) {
    const float root = 1.0f / (1.0f + 0.5f * v * v);
    return root * root;
}

// Between 0 and 1.
INLINE float hash(int n) {
    const uint bits = (uint)n * 0x9E3779B1u;
    return (int)(((bits ^ bits >> 15) * 0x85EBCA77u) >> 8) * 0x1p-24f;
}

INLINE int round_down(float v) {
    return (int)v - (v < (int)v);
}

// Random values at whole numbers, joined by straight lines (smooth = 0) or by curves (smooth = 1).
INLINE float noise(float x, float smooth) {
    const int cell = round_down(x);
    const float f = x - cell, blend = f + smooth * f * (1.0f - f) * (2.0f * f - 1.0f);
    return hash(cell) + (hash(cell + 1) - hash(cell)) * blend;
}

// The height of a mountain range, between 0 and 1.
INLINE float ridge(float x) {
    return 0.62f * noise(x, 0.0f) + 0.24f * noise(2.7f * x, 0.0f) + 0.1f * noise(7.3f * x, 0.0f) +
           0.04f * noise(23.0f * x, 0.0f);
}

INLINE float stars(float x, float y, float time) {
    const int column = round_down(40.0f * x), row = round_down(40.0f * y), id = 4 * (column + 1000 * row);
    const float dx = 40.0f * x - column - 0.2f - 0.6f * hash(id),
                dy = 40.0f * y - row - 0.2f - 0.6f * hash(id + 1);
    const float size = hash(id + 2), spot = saturate(1.0f - 160.0f * (dx * dx + dy * dy));
    return spot * spot * saturate(3.0f * size - 2.0f) * size *
           (0.3f + noise(1.5f * time + 99.0f * size, 1.0f));
}

typedef struct {
    float r, g, b;
} Colour;

INLINE void add(Colour* sum, float amount, float r, float g, float b) {
    sum->r += amount * r, sum->g += amount * g, sum->b += amount * b;
}

INLINE void cover(Colour* behind, float amount, float r, float g, float b) {
    add(behind, saturate(amount), r - behind->r, g - behind->g, b - behind->b);
}

// One curtain of light: a bright, waving hem, with rays that fade upwards from green to violet.
INLINE void curtain(Colour* sky, float x, float y, float time, float height, float slope, float seed) {
    const float along = x / (1.5f - y) + seed;  // The rays converge overhead.
    const float fold = noise(7.0f * along + 0.3f * time, 1.0f);
    const float above =
        y - height - slope * x - 0.16f * noise(3.0f * along - 0.12f * time, 1.0f) - 0.06f * fold;
    const float rays = 0.6f * noise(34.0f * along + 5.0f * fold - 0.9f * time, 1.0f) +
                       0.4f * noise(110.0f * along + 14.0f * fold + 1.3f * time, 1.0f);
    const float strength = 0.12f + noise(2.6f * along + 0.2f * time + 40.0f, 1.0f);
    const float rise = above < 0.0f ? -60.0f * above : above * (24.0f - 17.0f * rays);
    add(sky, strength * strength * (0.35f + rays) * bell(rise), 0.05f, 1.0f, 0.3f);
    add(sky, strength * rays * saturate(7.0f * above) * bell(7.0f * above - rays), 0.2f, 0.02f, 0.36f);
    add(sky, strength * bell(7.0f * above), 0.0f, 0.035f, 0.04f);
}

// Row 0 is the top of the picture. Each channel is between 0 and 1.
INLINE void shade(Colour* c, int column, int row, int width, int height, float time) {
    float x = (column + 0.5f - 0.5f * width) / height, y = 0.72f - (row + 0.5f) / height;

    // Below y = 0 the lake mirrors what is above, through ripples that grow towards the viewer.
    const float depth = saturate(-y);
    const float ripple =
        noise(9.0f / (depth + 0.06f) + 2.0f * noise(5.0f * x + 60.0f * depth, 1.0f) + 1.4f * time, 1.0f) -
        0.5f;
    x += 0.05f * depth * ripple;
    y += depth * (2.5f + 0.2f * ripple);

    c->r = 0.002f, c->g = 0.004f, c->b = 0.02f;
    add(c, bell(6.0f * y), 0.01f, 0.06f, 0.12f);
    add(c, stars(x + 0.002f * time, y, time), 0.8f, 0.9f, 1.0f);
    curtain(c, x, y, time, 0.30f, 0.16f, 3.0f);
    curtain(c, x, y, time, 0.19f, -0.10f, 17.0f);

    const float mist = bell(22.0f * y), valley = 1.0f - 0.6f * bell(3.0f * x - 0.4f);
    cover(c, height * (0.24f * valley * ridge(4.5f * x + 20.0f) - y), 0.006f, 0.025f + 0.06f * mist,
          0.05f + 0.08f * mist);
    cover(c, height * (0.5f * (valley - 0.66f) * ridge(3.3f * x + 51.0f) - y), 0.001f, 0.003f + 0.012f * mist,
          0.008f + 0.02f * mist);

    // The water is darker, and bright light rolls off smoothly towards white.
    const float white = depth > 0.0f ? 0.3f + depth : 0.2f;
    c->r /= c->r + white, c->g /= c->g + white, c->b /= c->b + white;
}

INLINE uint to_byte(float channel) {
    return (int)(255.0f * channel + 0.5f);
}

// A work-item paints SPAN pixels of a row. It packs them as 0xAARRGGBB, with no padding between rows.
kernel void aurora(global uint* pixels, int width, int height, float time) {
    const int left = SPAN * get_global_id(0), y = get_global_id(1);
    if (y >= height) return;
    Colour c[SPAN];
    for (int i = 0; i < SPAN; ++i) shade(&c[i], left + i, y, width, height, time);

    for (int i = 0; i < SPAN && left + i < width; ++i)
        pixels[y * width + left + i] =
            0xFF000000 | to_byte(c[i].r) << 16 | to_byte(c[i].g) << 8 | to_byte(c[i].b);
}
