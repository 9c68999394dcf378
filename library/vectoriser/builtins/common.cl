// The built-ins that are a few instructions: common, relational and integer functions, and simple maths.

#define EACH_INTEGER(DEFINE) \
    DEFINE(char) DEFINE(uchar) DEFINE(short) DEFINE(ushort) DEFINE(int) DEFINE(uint) DEFINE(long) DEFINE(ulong)

#define ORDERED(T)                                         \
    BUILTIN T clgl_min(T x, T y) { return x < y ? x : y; } \
    BUILTIN T clgl_max(T x, T y) { return x > y ? x : y; } \
    BUILTIN T clgl_clamp(T x, T low, T high) { return clgl_min(clgl_max(x, low), high); }
EACH_INTEGER(ORDERED) ORDERED(float) ORDERED(double)

// A comparison of scalars gives 1, and one of vectors -1.
#define RELATION(T, Signed, name, count, truth)                         \
    BUILTIN int clgl_##name(PARAMETERS_##count(T)) { return truth; }    \
    BUILTIN Signed clgl_each_##name(PARAMETERS_##count(T)) { return -(Signed)(truth); }

#define STORING(T, space)                                                 \
    BUILTIN T clgl_fract(T x, space T* whole) {                           \
        *whole = clgl_floor(x);                                           \
        const T part = clgl_min(clgl_below_one(x), x - clgl_floor(x));    \
        return x == 0 ? x : clgl_isinf(x) ? clgl_copysign((T)0, x) : part; \
    }                                                                     \
    BUILTIN T clgl_modf(T x, space T* whole) {                            \
        *whole = clgl_trunc(x);                                           \
        return clgl_copysign(clgl_isinf(x) ? 0 : x - clgl_trunc(x), x);   \
    }

// `f` ends the names of Clang's own functions for T.
#define REAL(T, Signed, f, EPSILON)                                                              \
    BUILTIN T clgl_fabs(T x) { return __builtin_fabs##f(x); }                                    \
    BUILTIN T clgl_floor(T x) { return __builtin_floor##f(x); }                                  \
    BUILTIN T clgl_ceil(T x) { return __builtin_ceil##f(x); }                                    \
    BUILTIN T clgl_trunc(T x) { return __builtin_trunc##f(x); }                                  \
    BUILTIN T clgl_rint(T x) { return __builtin_rint##f(x); }                                    \
    BUILTIN T clgl_round(T x) { return __builtin_round##f(x); }                                  \
    BUILTIN T clgl_sqrt(T x) { return __builtin_sqrt##f(x); }                                    \
    BUILTIN T clgl_rsqrt(T x) { return 1 / __builtin_sqrt##f(x); }                               \
    BUILTIN T clgl_copysign(T x, T y) { return __builtin_copysign##f(x, y); }                    \
    BUILTIN T clgl_fmin(T x, T y) { return __builtin_fmin##f(x, y); }                            \
    BUILTIN T clgl_fmax(T x, T y) { return __builtin_fmax##f(x, y); }                            \
    BUILTIN T clgl_fma(T x, T y, T z) { return __builtin_fma##f(x, y, z); }                      \
    BUILTIN T clgl_mad(T x, T y, T z) { return x * y + z; }                                      \
    BUILTIN T clgl_fdim(T x, T y) { return x <= y ? 0 : x - y; }                                 \
    BUILTIN T clgl_maxmag(T x, T y) {                                                            \
        return clgl_fabs(x) > clgl_fabs(y) ? x : clgl_fabs(y) > clgl_fabs(x) ? y : clgl_fmax(x, y); \
    }                                                                                            \
    BUILTIN T clgl_minmag(T x, T y) {                                                            \
        return clgl_fabs(x) < clgl_fabs(y) ? x : clgl_fabs(y) < clgl_fabs(x) ? y : clgl_fmin(x, y); \
    }                                                                                            \
    BUILTIN T clgl_degrees(T x) { return x * (T)(180 / M_PI); }                                  \
    BUILTIN T clgl_radians(T x) { return x * (T)(M_PI / 180); }                                  \
    BUILTIN T clgl_mix(T x, T y, T part) { return x + (y - x) * part; }                          \
    BUILTIN T clgl_step(T edge, T x) { return x < edge ? 0 : 1; }                                \
    BUILTIN T clgl_smoothstep(T low, T high, T x) {                                              \
        const T t = clgl_clamp((x - low) / (high - low), (T)0, (T)1);                            \
        return t * t * (3 - 2 * t);                                                              \
    }                                                                                            \
    BUILTIN T clgl_sign(T x) { return x != x ? 0 : x == 0 ? x : clgl_copysign((T)1, x); }        \
    RELATION(T, Signed, isequal, 2, x == y)                                                      \
    RELATION(T, Signed, isnotequal, 2, x != y)                                                   \
    RELATION(T, Signed, isgreater, 2, x > y)                                                     \
    RELATION(T, Signed, isgreaterequal, 2, x >= y)                                               \
    RELATION(T, Signed, isless, 2, x < y)                                                        \
    RELATION(T, Signed, islessequal, 2, x <= y)                                                  \
    RELATION(T, Signed, islessgreater, 2, __builtin_islessgreater(x, y))                         \
    RELATION(T, Signed, isordered, 2, !__builtin_isunordered(x, y))                              \
    RELATION(T, Signed, isunordered, 2, __builtin_isunordered(x, y))                             \
    RELATION(T, Signed, isfinite, 1, clgl_fabs(x) < INFINITY)                                    \
    RELATION(T, Signed, isinf, 1, clgl_fabs(x) == INFINITY)                                      \
    RELATION(T, Signed, isnan, 1, x != x)                                                        \
    RELATION(T, Signed, isnormal, 1, __builtin_isnormal(x))                                      \
    RELATION(T, Signed, signbit, 1, as_##Signed(x) < 0)                                          \
    BUILTIN T clgl_bitselect(T x, T y, T mask) {                                                 \
        return as_##T((as_##Signed(x) & ~as_##Signed(mask)) | (as_##Signed(y) & as_##Signed(mask))); \
    }                                                                                            \
    BUILTIN T clgl_below_one(T x) { return 1 - EPSILON / 2; }                                    \
    STORING(T, private) STORING(T, global)
REAL(float, int, f, FLT_EPSILON)
REAL(double, long, , DBL_EPSILON)

BUILTIN float clgl_nan(uint code) { return as_float(code | 0x7FC00000u); }

// Of vectors, select() looks at the top bit alone.
#define SELECT(T, Signed)                                                                        \
    BUILTIN T clgl_select(T x, T y, Signed pick) { return pick ? y : x; }                        \
    BUILTIN T clgl_select(T x, T y, u##Signed pick) { return pick ? y : x; }                     \
    BUILTIN T clgl_each_select(T x, T y, Signed pick) { return pick < 0 ? y : x; }               \
    BUILTIN T clgl_each_select(T x, T y, u##Signed pick) { return (Signed)pick < 0 ? y : x; }
SELECT(float, int) SELECT(int, int) SELECT(uint, int) SELECT(double, long) SELECT(long, long) SELECT(ulong, long)

#define ANY_AND_ALL(name, join)                                                      \
    BUILTIN int clgl_##name(int x) { return x < 0; }                                 \
    BUILTIN int clgl_##name(int2 x) { return (x.x join x.y) < 0; }                   \
    BUILTIN int clgl_##name(int3 x) { return (x.x join x.y join x.z) < 0; }          \
    BUILTIN int clgl_##name(int4 x) { return (x.x join x.y join x.z join x.w) < 0; }
ANY_AND_ALL(any, |) ANY_AND_ALL(all, &)

// Wide holds any sum or product of two T.
#define INTEGER(T, Unsigned, Wide, LEAST, MOST)                                                        \
    BUILTIN Unsigned clgl_abs(T x) { return x < 0 ? -(Unsigned)x : x; }                                \
    BUILTIN Unsigned clgl_abs_diff(T x, T y) { return (Unsigned)clgl_max(x, y) - clgl_min(x, y); }     \
    BUILTIN T clgl_add_sat(T x, T y) { return clgl_clamp((long)x + y, (long)LEAST, (long)MOST); }      \
    BUILTIN T clgl_sub_sat(T x, T y) { return clgl_clamp((long)x - y, (long)LEAST, (long)MOST); }      \
    BUILTIN T clgl_hadd(T x, T y) { return (x >> 1) + (y >> 1) + (x & y & 1); }                        \
    BUILTIN T clgl_rhadd(T x, T y) { return (x >> 1) + (y >> 1) + ((x | y) & 1); }                     \
    BUILTIN T clgl_mul_hi(T x, T y) { return (Wide)x * y >> 8 * sizeof(T); }                           \
    BUILTIN T clgl_mad_hi(T x, T y, T z) { return (Unsigned)clgl_mul_hi(x, y) + z; }                   \
    BUILTIN T clgl_bitselect(T x, T y, T mask) { return (x & ~mask) | (y & mask); }                    \
    BUILTIN T clgl_popcount(T x) { return __builtin_popcount((Unsigned)x); }                           \
    BUILTIN T clgl_clz(T x) { return (x == 0 ? 32 : __builtin_clz((Unsigned)x)) - 32 + 8 * sizeof(T); } \
    BUILTIN T clgl_rotate(T x, T by) {                                                                 \
        const uint mask = 8 * sizeof(T) - 1;                                                           \
        return (Unsigned)x << (by & mask) | (Unsigned)x >> (-(uint)by & mask);                         \
    }
INTEGER(int, uint, long, INT_MIN, INT_MAX)
INTEGER(uint, uint, ulong, 0, UINT_MAX)
INTEGER(uchar, uchar, uint, 0, UCHAR_MAX)

BUILTIN int clgl_mul24(int x, int y) { return (uint)x * y; }
BUILTIN uint clgl_mul24(uint x, uint y) { return x * y; }
BUILTIN int clgl_mad24(int x, int y, int z) { return (uint)x * y + z; }
BUILTIN uint clgl_mad24(uint x, uint y, uint z) { return x * y + z; }
