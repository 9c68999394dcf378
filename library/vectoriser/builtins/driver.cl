// The rest of the maths functions go to the driver's own vector forms.

#define WIDE(Result, name, parameters, wide_parameters, arguments, value)                 \
    Result##8 clgl_wide_##name##_8 wide_parameters { return value; }                      \
    Result clgl_wide_##name parameters { return clgl_wide_##name##_8 arguments.s0; }

#define OF_FLOATS(Result, name, count, value) \
    WIDE(Result, name, (PARAMETERS_##count(float)), (PARAMETERS_##count(float8)), (ARGUMENTS_##count()), value)

#define FLOAT(name, count)                                      \
    OF_FLOATS(float, name, count, name(ARGUMENTS_##count()))    \
    BUILTIN float clgl_##name(PARAMETERS_##count(float)) { return clgl_wide_##name(ARGUMENTS_##count()); }
FLOAT(acosh, 1) FLOAT(asinh, 1) FLOAT(atanh, 1) FLOAT(cbrt, 1) FLOAT(erf, 1) FLOAT(erfc, 1) FLOAT(expm1, 1)
FLOAT(log1p, 1) FLOAT(logb, 1) FLOAT(lgamma, 1)
FLOAT(asinpi, 1) FLOAT(acospi, 1) FLOAT(atanpi, 1) FLOAT(atan2pi, 2) FLOAT(nextafter, 2) FLOAT(remainder, 2)

WIDE(float, rootn, (float x, int n), (float8 x, int8 n), (x, n), rootn(x, n))
BUILTIN float clgl_rootn(float x, int n) { return clgl_wide_rootn(x, n); }

OF_FLOATS(int, ilogb, 1, ilogb(x))
BUILTIN int clgl_ilogb(float x) { return clgl_wide_ilogb(x); }

// A vector variant has one result, so a function that also stores an int is called twice.
#define STORES_INT(name, count)                                                           \
    OF_FLOATS(float, name, count, ({ int8 n; name(ARGUMENTS_##count(), &n); }))           \
    OF_FLOATS(int, name##_int, count, ({ int8 n; name(ARGUMENTS_##count(), &n); n; }))    \
    BUILTIN float clgl_##name(PARAMETERS_##count(float), private int* n) {                \
        *n = clgl_wide_##name##_int(ARGUMENTS_##count());                                 \
        return clgl_wide_##name(ARGUMENTS_##count());                                     \
    }
STORES_INT(frexp, 1) STORES_INT(lgamma_r, 1) STORES_INT(remquo, 2)

// A constant such as 0.5, with no f, is enough to bring in double. The driver gets halves, because how a
// 512-bit vector is passed depends on options that it was built with.
#define DOUBLE(name, count)                                                                                  \
    WIDE(double, name##_double, (PARAMETERS_##count(double)), (PARAMETERS_##count(double8)),                 \
         (ARGUMENTS_##count()), (double8)(name(ARGUMENTS_##count(.lo)), name(ARGUMENTS_##count(.hi))))       \
    BUILTIN double clgl_##name(PARAMETERS_##count(double)) { return clgl_wide_##name##_double(ARGUMENTS_##count()); }
DOUBLE(sin, 1) DOUBLE(cos, 1) DOUBLE(tan, 1) DOUBLE(asin, 1) DOUBLE(acos, 1) DOUBLE(atan, 1) DOUBLE(atan2, 2)
DOUBLE(sinh, 1) DOUBLE(cosh, 1) DOUBLE(tanh, 1) DOUBLE(exp, 1) DOUBLE(exp2, 1) DOUBLE(log, 1) DOUBLE(log2, 1)
DOUBLE(log10, 1) DOUBLE(pow, 2) DOUBLE(fmod, 2) DOUBLE(hypot, 2) DOUBLE(cbrt, 1) DOUBLE(tgamma, 1)

// In float, PoCL's forms of these miss the limit where the result is subnormal.
BUILTIN float clgl_tgamma(float x) { return clgl_tgamma((double)x); }
BUILTIN float clgl_ldexp(float x, int n) { return x * as_double((long)clgl_clamp(n, -300, 300) + 1023 << 52); }

// x86 has no vector division of integers, but that of doubles is exact for 32 bits, and never traps.
int clgl_sdiv(int x, int y) { return (double)x / y; }
int clgl_srem(int x, int y) { return x - (uint)clgl_sdiv(x, y) * y; }
uint clgl_udiv(uint x, uint y) { return (double)x / y; }
uint clgl_urem(uint x, uint y) { return x - clgl_udiv(x, y) * y; }
