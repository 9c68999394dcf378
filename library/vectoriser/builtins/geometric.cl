// dot, cross, length, distance and normalize. Sums go in PoCL's order, because shaders hash with dot().

#define PRODUCTS(T)                                                                               \
    BUILTIN T clgl_dot(T x, T y) { return x * y; }                                                \
    BUILTIN T clgl_dot(T##2 x, T##2 y) { return x.x * y.x + x.y * y.y; }                          \
    BUILTIN T clgl_dot(T##3 x, T##3 y) { return clgl_dot(x.xy, y.xy) + x.z * y.z; }               \
    BUILTIN T clgl_dot(T##4 x, T##4 y) { return clgl_dot(x.lo, y.lo) + clgl_dot(x.hi, y.hi); }    \
    BUILTIN T##3 clgl_cross(T##3 x, T##3 y) { return x.yzx * y.zxy - x.zxy * y.yzx; }             \
    BUILTIN T##4 clgl_cross(T##4 x, T##4 y) { return (T##4)(clgl_cross(x.xyz, y.xyz), 0); }
PRODUCTS(float) PRODUCTS(double)

// Squares that overflow or underflow in float fit in double.
#define SQUARE(x) (__builtin_convertvector(x, double8) * __builtin_convertvector(x, double8))
static float8 clgl_root(double8 x) {
    return __builtin_convertvector((double8)(sqrt(x.lo), sqrt(x.hi)), float8);
}
UNLESS_RARE(length2, 2, clgl_root(SQUARE(x) + SQUARE(y)))
UNLESS_RARE(length3, 3, clgl_root(SQUARE(x) + SQUARE(y) + SQUARE(z)))
UNLESS_RARE(length4, 4, clgl_root(SQUARE(x) + SQUARE(y) + SQUARE(z) + SQUARE(w)))

/// An element, scaled so that the largest is near 1. Beside an infinite element, finite ones count as 0.
static float clgl_scaled(float x, int largest_bits) {
    const int exponent = clgl_min(largest_bits & 0x7F800000, 0x7E800000);
    const float scale = largest_bits == 0x7F800000 ? 0 : as_float(0x7F000000 - exponent);
    return clgl_isinf(x) ? COPYSIGN(1, x) : x * scale;
}

#define ELEMENTS_2(F, v) F(v.x), F(v.y)
#define ELEMENTS_3(F, v) F(v.x), F(v.y), F(v.z)
#define ELEMENTS_4(F, v) F(v.x), F(v.y), F(v.z), F(v.w)
#define SCALED(x) clgl_scaled(x, largest_bits)
#define LENGTHS(n)                                                                                     \
    BUILTIN float clgl_fast_length(float##n v) { return clgl_sqrt(clgl_dot(v, v)); }                   \
    BUILTIN float clgl_length(float##n v) {                                                            \
        const float square = clgl_dot(v, v);                                                           \
        const bool rare = (square < 0x1p-100f) | (square == INFINITY);                                 \
        return clgl_wide_length##n(rare, clgl_sqrt(square), ELEMENTS_##n(, v));                        \
    }                                                                                                  \
    BUILTIN float##n clgl_fast_normalize(float##n v) {                                                 \
        const float square = clgl_dot(v, v);                                                           \
        return v * (square == 0 ? 1 : clgl_rsqrt(square));                                             \
    }                                                                                                  \
    BUILTIN float##n clgl_normalize(float##n v) {                                                      \
        const int4 bits = (int4){ELEMENTS_##n(as_int, v) ZEROS_##n} & INT_MAX;                         \
        const int largest_bits = clgl_max(clgl_max(bits.x, bits.y), clgl_max(bits.z, bits.w));         \
        return clgl_fast_normalize((float##n)(ELEMENTS_##n(SCALED, v)));                               \
    }                                                                                                  \
    DISTANCES(float##n)
#define ZEROS_2 , 0, 0
#define ZEROS_3 , 0
#define ZEROS_4
#define DISTANCES(T)                                                       \
    BUILTIN float clgl_distance(T x, T y) { return clgl_length(x - y); }   \
    BUILTIN float clgl_fast_distance(T x, T y) { return clgl_fast_length(x - y); }

BUILTIN float clgl_length(float x) { return ABS(x); }
BUILTIN float clgl_fast_length(float x) { return ABS(x); }
BUILTIN float clgl_normalize(float x) { return x != x ? x : clgl_sign(x); }
BUILTIN float clgl_fast_normalize(float x) { return clgl_normalize(x); }
DISTANCES(float)
LENGTHS(2) LENGTHS(3) LENGTHS(4)

BUILTIN float clgl_hypot(float x, float y) {
    return clgl_isinf(x) | clgl_isinf(y) ? INFINITY : clgl_length((float2)(x, y));
}
