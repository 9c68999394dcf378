// The maths functions that shaders spend their time in, where the driver's vector ones are too slow.
// Each reduces its argument to a short range, and evaluates a minimax polynomial of relative error there.

#define POLYNOMIAL_2(x, a, b) FMA(x, b, a)
#define POLYNOMIAL_3(x, a, ...) FMA(x, POLYNOMIAL_2(x, __VA_ARGS__), a)
#define POLYNOMIAL_4(x, a, ...) FMA(x, POLYNOMIAL_3(x, __VA_ARGS__), a)
#define POLYNOMIAL_5(x, a, ...) FMA(x, POLYNOMIAL_4(x, __VA_ARGS__), a)
#define POLYNOMIAL_6(x, a, ...) FMA(x, POLYNOMIAL_5(x, __VA_ARGS__), a)
#define POLYNOMIAL_7(x, a, ...) FMA(x, POLYNOMIAL_6(x, __VA_ARGS__), a)
#define POLYNOMIAL_8(x, a, ...) FMA(x, POLYNOMIAL_7(x, __VA_ARGS__), a)

// Adding this rounds a small float to a whole number, which then stands in the low bits of the sum.
#define ROUNDER 0x1.8p23f

static float clgl_flip(float x, uint sign) { return as_float(as_uint(x) ^ (sign & SIGN_BIT)); }

// Trigonometry

#define LARGEST_QUICK_ANGLE 0x1p20f
UNLESS_RARE(sin, 1, sin(x))
UNLESS_RARE(cos, 1, cos(x))
UNLESS_RARE(tan, 1, tan(x))

/// x - count * pi, with pi in three parts.
static float clgl_less_pi(float x, float count) {
    return FMA(count, 0x1.ee59dap-49f, FMA(count, 0x1.777a5cp-24f, FMA(count, -0x1.921fb6p+1f, x)));
}

/// For |x| < 1.68.
static float clgl_small_sin(float x) {
    const float s = x * x;
    return FMA(x * s, POLYNOMIAL_4(s, -0.166666538f, 0.00833291747f, -0.000197988455f, 2.58249452e-06f), x);
}

BUILTIN float clgl_sin(float x) {
    const float count = FMA(ABS(x), M_1_PI_F, ROUNDER);
    const float size = clgl_small_sin(clgl_less_pi(ABS(x), count - ROUNDER));
    return clgl_wide_sin(ABS(x) > LARGEST_QUICK_ANGLE, clgl_flip(size, as_uint(count) << 31 ^ as_uint(x)), x);
}

BUILTIN float clgl_cos(float x) {
    const float count = FMA(ABS(x), M_1_PI_F, 0.5f) + ROUNDER;
    const float size = clgl_small_sin(clgl_less_pi(ABS(x), count - ROUNDER - 0.5f));
    return clgl_wide_cos(ABS(x) > LARGEST_QUICK_ANGLE, clgl_flip(size, as_uint(count) << 31), x);
}

BUILTIN float clgl_sincos(float x, private float* cosine) { return *cosine = clgl_cos(x), clgl_sin(x); }
BUILTIN float clgl_sincos(float x, global float* cosine) { return *cosine = clgl_cos(x), clgl_sin(x); }

BUILTIN float clgl_tan(float x) {
    const float quarters = FMA(ABS(x), M_2_PI_F, ROUNDER);
    const float r = clgl_less_pi(ABS(x), (quarters - ROUNDER) * 0.5f);
    const float s = r * r;
    const float small = FMA(r * s, POLYNOMIAL_7(s, 0.33333376f, 0.133317843f, 0.0541566126f, 0.0207979027f,
                                                0.0120523153f, -0.00140385691f, 0.00508924061f), r);
    const float size = as_uint(quarters) & 1 ? -1 / small : small;
    return clgl_wide_tan(ABS(x) > LARGEST_QUICK_ANGLE, clgl_flip(size, as_uint(x)), x);
}

// PoCL's forms of these give zeros of the wrong sign.
static bool clgl_is_odd(float whole) { return clgl_rint(whole * 0.5f) != whole * 0.5f; }

BUILTIN float clgl_sinpi(float x) {
    const float size = clgl_small_sin((x - clgl_rint(x)) * M_PI_F);
    return size == 0 ? COPYSIGN(0, x) : clgl_is_odd(clgl_rint(x)) ? -size : size;
}

BUILTIN float clgl_cospi(float x) {
    const float size = clgl_small_sin((0.5f - ABS(x - clgl_rint(x))) * M_PI_F);
    return clgl_is_odd(clgl_rint(x)) ? 0 - size : size;
}

BUILTIN float clgl_tanpi(float x) { return clgl_sinpi(x) / clgl_cospi(x); }

/// The angle of (x, y), where neither is negative.
static float clgl_first_quadrant(float y, float x) {
    const bool steep = y > x;
    const float ratio = (steep ? x : y) / (steep ? y : x);
    const float t = x == y ? (x == 0 ? 0 : 1) : ratio;  // Two zeros or two infinities have no ratio.
    const float s = t * t;
    const float angle = FMA(t * s, POLYNOMIAL_8(s, -0.333331525f, 0.199937686f, -0.142110243f, 0.106658928f,
                                                -0.0755199343f, 0.0432094261f, -0.0163665209f, 0.00292035984f), t);
    return steep ? M_PI_2_F - angle : angle;
}

BUILTIN float clgl_atan(float x) { return COPYSIGN(clgl_first_quadrant(ABS(x), 1), x); }

BUILTIN float clgl_atan2(float y, float x) {
    const float angle = clgl_first_quadrant(ABS(y), ABS(x));
    return COPYSIGN(as_int(x) < 0 ? M_PI_F - angle : angle, y);
}

/// asin(x) for x up to 1/2, and beyond that acos(x) / 2.
static float clgl_folded_asin(float x) {
    const float s = x > 0.5f ? FMA(x, -0.5f, 0.5f) : x * x;
    const float t = x > 0.5f ? clgl_sqrt(s) : x;
    return FMA(t * s, POLYNOMIAL_5(s, 0.166667521f, 0.0749531016f, 0.0454690196f, 0.0241855029f, 0.042157013f), t);
}

BUILTIN float clgl_asin(float x) {
    const float angle = clgl_folded_asin(ABS(x));
    return COPYSIGN(ABS(x) > 0.5f ? FMA(angle, -2, M_PI_2_F) : angle, x);
}

BUILTIN float clgl_acos(float x) {
    const float angle = COPYSIGN(clgl_folded_asin(ABS(x)), x);
    return ABS(x) > 0.5f ? FMA(angle, 2, x < 0 ? M_PI_F : 0) : M_PI_2_F - angle;
}

// Exponentials

/// Unlike clamp(), this keeps a NaN.
static float clgl_within(float x, float limit) { return clgl_min(limit, clgl_max(-limit, x)); }

/// x * 2^n, where `rounded` is n + ROUNDER. Two steps reach infinity and the subnormal numbers.
static float clgl_scale(float x, float rounded) {
    const int n = as_uint(rounded) - as_uint(ROUNDER);
    return x * as_float((uint)(n >> 1) + 127 << 23) * as_float((uint)n - (n >> 1) + 127 << 23);
}

/// 2^x for |x| up to 1/2.
static float clgl_small_exp2(float x) {
    return POLYNOMIAL_7(x, 1, 0.693147182f, 0.240226477f, 0.0555035956f, 0.00961850584f, 0.00133910251f,
                        0.000153267931f);
}

/// 2^(x * (high + low)). Beyond `limit`, x gives 0 or infinity.
static float clgl_exponential(float x, float limit, float high, float low) {
    x = clgl_within(x, limit);
    const float rounded = FMA(x, high, ROUNDER);
    const float rest = FMA(x, high, ROUNDER - rounded);
    return clgl_scale(clgl_small_exp2(low == 0 ? rest : FMA(x, low, rest)), rounded);
}

BUILTIN float clgl_exp2(float x) { return clgl_exponential(x, 250, 1, 0); }
BUILTIN float clgl_exp(float x) { return clgl_exponential(x, 170, 0x1.715476p+0f, 0x1.4ae0c0p-26f); }
BUILTIN float clgl_exp10(float x) { return clgl_exponential(x, 75, 0x1.a934f0p+1f, 0x1.2f346ep-24f); }

/// e^x - 1, for x from 0 to 80.
static float clgl_moderate_expm1(float x) {
    const float rounded = FMA(x, M_LOG2E_F, ROUNDER);
    const float n = rounded - ROUNDER;
    const float r = FMA(n, 0x1.05c610p-29f, FMA(n, -0x1.62e430p-1f, x));
    const float small =
        FMA(r * r, POLYNOMIAL_5(r, 0.49999997f, 0.16666542f, 0.0416674279f, 0.00836687349f, 0.00138721941f), r);
    const float power = as_float(as_uint(rounded) + 127 << 23);
    return FMA(small, power, power - 1);
}

BUILTIN float clgl_tanh(float x) {
    const float e = clgl_moderate_expm1(2 * clgl_min(10.0f, ABS(x)));
    return COPYSIGN(e / (e + 2), x);
}

UNLESS_RARE(sinh, 1, sinh(x))
BUILTIN float clgl_sinh(float x) {
    const float e = clgl_moderate_expm1(ABS(x));
    return clgl_wide_sinh(ABS(x) > 80, COPYSIGN(0.5f * (e + e / (e + 1)), x), x);
}

UNLESS_RARE(cosh, 1, cosh(x))
BUILTIN float clgl_cosh(float x) {
    const float e = clgl_exp(ABS(x));
    return clgl_wide_cosh(ABS(x) > 80, FMA(0.5f, e, 0.5f / e), x);
}

// Logarithms and powers

/// For finite x > 0, gives (e, f), where x = 2^e * (1 + f) and 1 + f is within a factor sqrt(2) of 1.
static float2 clgl_split(float x) {
    const bool subnormal = x < FLT_MIN;
    const uint root_half = as_uint(M_SQRT1_2_F);
    const int bits = as_uint(subnormal ? x * 0x1p23f : x) - root_half;
    return (float2)((bits >> 23) - (subnormal ? 23 : 0), as_float((bits & 0x7FFFFF) + root_half) - 1);
}

// With s = f / (2 + f), log2(1 + f) is 2 / ln 2 * s, and this.
static float clgl_log2_tail(float s) {
    const float square = s * s;
    return s * square * POLYNOMIAL_3(square, 0.961798251f, 0.576756418f, 0.43090573f);
}

/// log2(x) * factor.
static float clgl_logarithm(float x, double factor) {
    const float2 parts = clgl_split(x);
    const float f = parts.y;
    const float s = f / (2 + f);
    // 2s = f - sf, which keeps the division's rounding out of the largest term.
    const float lesser = FMA(s * f, (float)(-M_LOG2E * factor), clgl_log2_tail(s) * (float)factor);
    const float usual = FMA(parts.x, (float)factor, FMA(f, (float)(M_LOG2E * factor), lesser));
    return x > 0 ? (x < INFINITY ? usual : x) : x == 0 ? -INFINITY : NAN;
}

BUILTIN float clgl_log2(float x) { return clgl_logarithm(x, 1); }
BUILTIN float clgl_log(float x) { return clgl_logarithm(x, M_LN2); }
BUILTIN float clgl_log10(float x) { return clgl_logarithm(x, M_LN2 / M_LN10); }

/// x^y for x that is not negative; NaN for 0^0, infinity^0 and 1^infinity. The logarithm is kept as the sum
/// of two floats, because y multiplies its error.
static float clgl_power(float x, float y) {
    const float2 parts = clgl_split(x);
    const float f = parts.y;
    const float inverse = 1 / (2 + f);
    const float s = f * inverse;
    const float s_low = FMA(-s, f, FMA(-2, s, f)) * inverse;
    const float tail = FMA(s_low, 0x1.715476p+1f, FMA(s, 0x1.4ae0c0p-25f, clgl_log2_tail(s)));
    const float high = FMA(s, 0x1.715476p+1f, parts.x + tail);
    const float low = FMA(s, 0x1.715476p+1f, parts.x - high) + tail;

    const float product = y * (x == 0 ? -INFINITY : x < INFINITY ? high : x);
    const float rounded = clgl_within(product, 250) + ROUNDER;
    const float rest = ABS(product) < 250 ? FMA(y, low, FMA(y, high, ROUNDER - rounded)) : rounded * 0;
    return clgl_scale(clgl_small_exp2(rest), rounded);
}

BUILTIN float clgl_powr(float x, float y) { return x < 0 ? NAN : clgl_power(ABS(x), y); }

BUILTIN float clgl_pow(float x, float y) {
    // A few products are within the limit too.
    if (__builtin_constant_p(y) && y >= 1 && y <= 8 && y == (int)y) {
        const int n = y;
        const float square = x * x;
        const float fourth = square * square;
        return (n & 1 ? x : 1) * (n & 2 ? square : 1) * (n & 4 ? fourth : 1) * (n & 8 ? fourth * fourth : 1);
    }
    const bool whole = clgl_rint(y) == y;
    const bool odd = whole & clgl_is_odd(y);
    const float size = (y == 0) | (ABS(x) == 1) ? 1 : clgl_power(ABS(x), y);
    return !whole & (x < 0) & (x > -INFINITY) ? NAN : clgl_flip(size, odd ? as_uint(x) : 0);
}

UNLESS_RARE(pown, 2, pown(x, as_int8(y)))
BUILTIN float clgl_pown(float x, int n) {
    return clgl_wide_pown(clgl_abs(n) > 1 << 24, clgl_pow(x, (float)n), x, as_float(n));
}

UNLESS_RARE(fmod, 2, fmod(x, y))
BUILTIN float clgl_fmod(float x, float y) {
    // The quotient may have been rounded up to a whole number, but never down past one.
    const float count = clgl_trunc(ABS(x) / ABS(y));
    const float rest = FMA(-count, ABS(y), ABS(x));
    const float size = rest < 0 ? rest + ABS(y) : rest;
    return clgl_wide_fmod((count > 0x1p23f) | clgl_isinf(y), COPYSIGN(size, x), x, y);
}

// The loose forms get the accurate functions, which are quick enough.
#define LOOSE(name, count, value)                                                 \
    BUILTIN float clgl_native_##name(PARAMETERS_##count(float)) { return value; } \
    BUILTIN float clgl_half_##name(PARAMETERS_##count(float)) { return value; }
#define SAME(name) LOOSE(name, 1, clgl_##name(x))
SAME(sin) SAME(cos) SAME(tan) SAME(exp) SAME(exp2) SAME(exp10) SAME(log) SAME(log2) SAME(log10) SAME(sqrt) SAME(rsqrt)
LOOSE(powr, 2, clgl_powr(x, y)) LOOSE(divide, 2, x / y) LOOSE(recip, 1, 1 / x)
