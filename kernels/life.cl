// A cellular automaton on a torus. The picture is the whole state: a cell lives if its red is 128 or more.
// The rest of its colour tells how long it has lived, or how long ago it died.

#define BORN 0xFFFFFAE6u
#define OLD 0xFFFF9628u
#define DIED 0xFF6446DCu
#define EMPTY 0xFF080A18u

INLINE uint is_alive(uint argb) { return argb >> 23 & 1; }

/// A sixteenth of the way down to `goal`, in each channel.
INLINE uint fade(uint argb, uint goal) {
    uint faded = goal;
#pragma unroll
    for (int shift = 0; shift < 24; shift += 8) {
        const int above = (int)(argb >> shift & 255) - (int)(goal >> shift & 255);
        if (above > 0) faded += above * 15 / 16 << shift;
    }
    return faded;
}

/// Bit n of `births` or `survivals` is set if n living neighbours bring a cell to life, or keep it so.
kernel void next_generation(OutPicture out, int2 size, InPicture in, uint births, uint survivals) {
    if (is_outside(size)) return;
    const int2 cell = this_pixel();
    const int x[3] = {(cell.x > 0 ? cell.x : size.x) - 1, cell.x, cell.x + 1 < size.x ? cell.x + 1 : 0};
    const int y[3] = {(cell.y > 0 ? cell.y : size.y) - 1, cell.y, cell.y + 1 < size.y ? cell.y + 1 : 0};
    uint neighbours = 0;
#pragma unroll
    for (int i = 0; i < 9; ++i) {
        if (i != 4) neighbours += is_alive(get_packed(in, size, (int2)(x[i % 3], y[i / 3])));
    }
    const uint own = get_packed(in, size, cell);
    const uint aged = fade(own, is_alive(own) ? OLD : EMPTY);
    put_packed(out, size,
               is_alive(own) ? (survivals >> neighbours & 1 ? aged : DIED) : (births >> neighbours & 1 ? BORN : aged));
}

INLINE uint scramble(uint bits) {
    bits = (bits ^ bits >> 16) * 0x9E3779B1u;
    bits = (bits ^ bits >> 15) * 0x85EBCA77u;
    return bits ^ bits >> 16;
}

/// Keeps the cells of a grid of `old_size`, and sows the rest: a quarter live, or none for seed 0.
kernel void regrow(OutPicture out, int2 size, InPicture old, int2 old_size, uint seed) {
    if (is_outside(size)) return;
    const int2 cell = this_pixel();
    if (cell.x < old_size.x && cell.y < old_size.y) {
        put_packed(out, size, get_packed(old, old_size, cell));
    } else {
        const uint chance = scramble(scramble(seed) + (cell.y << 16 | cell.x));
        put_packed(out, size, seed != 0 && chance % 4 == 0 ? BORN : EMPTY);
    }
}
