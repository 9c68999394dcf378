// Gray-Scott reaction and diffusion in a ball, on a cube of cells: one chemical feeds on another, and grows like coral.
// A field is `side` slices, with an empty one before and after. Nothing lives at the cube's faces, so
// no cell needs to check that it has neighbours.

/// Of this work-item's cell, in a field.
INLINE int cell_index(int side) { return ((get_global_id(2) + 1) * side + get_global_id(1)) * side + get_global_id(0); }

/// Of this work-item's cell along one axis, in -1..1.
INLINE float cell_place(int axis, int side) { return ((int)get_global_id(axis) + 0.5f) * (2.0f / side) - 1; }

INLINE float laplacian(global const float* cell, int side) {
    return cell[-1] + cell[1] + cell[-side] + cell[side] + cell[-side * side] + cell[side * side] - 6 * cell[0];
}

/// Sows a tenth of the blocks of 4x4x4 cells.
kernel void sow(global float* restrict food, global float* restrict coral, int side, uint seed) {
    uint bits = (get_global_id(2) / 4 << 20 | get_global_id(1) / 4 << 10 | get_global_id(0) / 4) + seed * 0x9E3779B1u;
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    food[cell_index(side)] = 0.8f;
    coral[cell_index(side)] = (bits >> 16) % 10 == 0 ? 0.4f : 0.0f;
}

/// The rate of dying changes along `tilt`, which turns: where it is low the coral closes up, and opposite it thins out.
kernel void react(global float* restrict new_food, global float* restrict new_coral, global const float* restrict food,
                  global const float* restrict coral, int side, float feed, float kill, float tilt_x, float tilt_y,
                  float tilt_z) {
    const int cell = cell_index(side);
    const float x = cell_place(0, side), y = cell_place(1, side), z = cell_place(2, side);
    const float square = x * x + y * y + z * z, edge = 1 - 2.0f / side;
    const float is_inside = square < edge * edge ? 1.0f : 0.0f;
    // The supply of food runs out towards the rim, so the coral ends there in round tips.
    const float supply = square > 0.86f ? 1 - 3 * (square - 0.86f) : 1.0f;
    const float eaten = food[cell] * coral[cell] * coral[cell];
    const float dying = feed + kill + x * tilt_x + y * tilt_y + z * tilt_z;
    const float next = coral[cell] + 0.037f * laplacian(coral + cell, side) + eaten - dying * coral[cell];
    new_food[cell] = is_inside * (food[cell] + 0.098f * laplacian(food + cell, side) - eaten + feed * (supply - food[cell]));
    // The centre never dies, so the coral always grows back. Traces are dropped before they become denormal
    // numbers, which are slow on a CPU.
    new_coral[cell] = square < 0.02f ? 0.3f : next > 1e-6f ? is_inside * next : 0.0f;
}

INLINE uint slope_byte(float slope) { return (int)(CLAMP(slope * 400, -127.0f, 127.0f) + 128.5f); }

/// For the shading, as RGBA bytes: the direction in which the coral thins, about 128.
kernel void describe(global uint* restrict surface, global const float* restrict coral, int side) {
    const int cell = cell_index(side), slice = side * side;
    surface[cell - slice] = slope_byte(coral[cell - 1] - coral[cell + 1]) |
                            slope_byte(coral[cell - side] - coral[cell + side]) << 8 |
                            slope_byte(coral[cell - slice] - coral[cell + slice]) << 16;
}
