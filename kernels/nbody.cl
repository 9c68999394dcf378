// One step of gravity between all pairs of bodies. A work-item moves LANES of them.
// The host defines TILE, of which the number of bodies is a multiple, and SOFTENING.

typedef struct {
    floatN x, y, z;
} Vectors;

INLINE floatN inverse_root(floatN value) {
#if LANES == 16 && defined(__AVX__)
    // PoCL's native_rsqrt is a root and a division. The processor's own estimate, to 12 bits, is far quicker.
    return (float16)(__builtin_ia32_rsqrtps256(value.lo), __builtin_ia32_rsqrtps256(value.hi));
#else
    return native_rsqrt(value);
#endif
}

/// `other` is a place and a mass. Softening tames close encounters, and makes a body's pull on itself 0.
INLINE void add_pull(Vectors* pull, Vectors place, float4 other) {
    const floatN x = other.x - place.x, y = other.y - place.y, z = other.z - place.z;
    const floatN inverse = inverse_root(x * x + (y * y + (z * z + SOFTENING * SOFTENING)));
    const floatN strength = (inverse * other.w) * (inverse * inverse);
    pull->x += x * strength;
    pull->y += y * strength;
    pull->z += z * strength;
}

/// A vertex is a place, and in w the body's tint, which rides along in its velocity.
kernel void move_bodies(global float4* restrict vertices, global float4* restrict moved,
                        global const float4* restrict bodies, global float4* restrict velocities, int count,
                        float seconds) {
    const int first = lane_origin().x;
    float x[LANES], y[LANES], z[LANES];
    for (int i = 0; i < LANES; ++i) {
        const float4 body = bodies[first + i];
        x[i] = body.x, y[i] = body.y, z[i] = body.z;
    }
    const Vectors place = {load_lanes(x), load_lanes(y), load_lanes(z)};
    Vectors pull = {(floatN)0.0f, (floatN)0.0f, (floatN)0.0f};

#if LANES == 1
    // A GPU's work-group fetches each tile of bodies once, into memory that all its items read quickly.
    local float4 tile[TILE];
    for (int start = 0; start < count; start += TILE) {
        tile[get_local_id(0)] = bodies[start + get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 16
        for (int other = 0; other < TILE; ++other) add_pull(&pull, place, tile[other]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#else
    // A CPU's cache does that by itself.
    for (int other = 0; other < count; ++other) add_pull(&pull, place, bodies[other]);
#endif

    store_lanes(pull.x, x), store_lanes(pull.y, y), store_lanes(pull.z, z);
    for (int i = 0; i < LANES; ++i) {
        const float4 velocity = velocities[first + i] + (float4)(x[i], y[i], z[i], 0.0f) * seconds;
        const float4 body = bodies[first + i] + (float4)(velocity.xyz, 0.0f) * seconds;
        velocities[first + i] = velocity;
        moved[first + i] = body;
        vertices[first + i] = (float4)(body.xyz, velocity.w);
    }
}
