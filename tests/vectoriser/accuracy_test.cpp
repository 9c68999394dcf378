// The built-ins of a vectorised kernel against the host's in double, within the limits that OpenCL sets.
#include <fmt/core.h>

#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>
#include <random>

#include "fixture.hpp"

namespace clgl::test {
namespace {

using namespace std;  // The references then read like the kernels.
using numbers::pi;

/// x, y and z are the arguments, and n is a whole number.
struct Builtin {
    const char* call;
    double ulps;
    double (*reference)(double x, double y, double z, int n);
    /// Where OpenCL bounds the absolute error, the size of the value in whose ulps it is counted.
    double (*scale)(double x, double y, double z, int n) = nullptr;
};
#define OF_ARGUMENTS(value)                                                             \
    []([[maybe_unused]] double x, [[maybe_unused]] double y, [[maybe_unused]] double z, \
       [[maybe_unused]] int n) -> double { return value; }
#define AS_IN_C(call, ulps) \
    { #call, ulps, OF_ARGUMENTS(call) }
#define DEFINED(call, ulps, value) \
    { #call, ulps, OF_ARGUMENTS(value) }
#define ABSOLUTE(call, ulps, value, scale) \
    { #call, ulps, OF_ARGUMENTS(value), OF_ARGUMENTS(scale) }

/// As the scale of a result: OpenCL allows any.
constexpr double any_result = INFINITY;

double sin_pi(double x) {
    const double r = remainder(x, 2);
    return r == rint(r) ? copysign(0, x) : sin(pi * (fabs(r) > 0.5 ? copysign(1, r) - r : r));
}
double cos_pi(double x) {
    return sin_pi(0.5 - fabs(remainder(x, 2))) + 0;
}
double power_of_positive(double x, double y) {
    return x < 0 || isnan(x) || isnan(y) || ((x == 0 || isinf(x)) && y == 0) || (x == 1 && isinf(y))
               ? NAN
               : pow(fabs(x), y);
}
double root(double x, int n) {
    if (n == 0 || (x < 0 && n % 2 == 0)) return NAN;
    return copysign(pow(fabs(x), 1.0 / n), n % 2 == 0 ? 1 : x);
}
double unit_x(double x, double y, double z) {
    if (isnan(x) || isnan(y) || isnan(z)) return NAN;
    const auto infinite_part = [](double value) { return copysign(isinf(value) ? 1 : 0, value); };
    if (isinf(x) || isinf(y) || isinf(z)) return unit_x(infinite_part(x), infinite_part(y), infinite_part(z));
    return x == 0 ? x : x / sqrt(x * x + y * y + z * z);
}
double fraction(double x) {
    return isnan(x) || x == 0 ? x : isinf(x) ? copysign(0, x) : fmin(x - floor(x), 0x1.fffffep-1);
}
double smooth(double t) {
    return t * t * (3 - 2 * t);
}
/// Products of larger numbers may overflow on the way.
double while_small(double scale) {
    return scale < 1e37 ? scale : any_result;
}

/// Infinite where the result is of the wrong kind: a number for NaN, or the wrong zero or infinity.
double error_in_ulps(float result, double exact, double scale) {
    if (isnan(exact) || isnan(result)) return isnan(exact) && isnan(result) ? 0 : INFINITY;
    if (exact == 0 && result == 0 && scale == 0) return signbit(exact) == signbit(result) ? 0 : INFINITY;
    const auto bounded = [](double value) { return clamp(value, -0x1p128, 0x1p128); };
    if (isinf(exact) && !isinf(result)) return INFINITY;
    const double ulp = ldexp(1, clamp(ilogb(fmax(fabs(scale), FLT_MIN)), -126, 127) - 23);
    return fabs(bounded(result) - bounded(exact)) / ulp;
}

constexpr Size sweep_size{256, 256};

/// x, y, z and n for each work-item. A row keeps to one kind, so that some vectors have no rare argument.
vector<float> sweep_arguments() {
    static mt19937 random(14);
    const auto between = [&](double low, double high) {
        return uniform_real_distribution(low, high)(random);
    };
    const auto any_sign = [&](double value) { return random() % 2 == 0 ? value : -value; };
    const vector<double> special{
        0, 1, 2, 3, 0.5, INFINITY, NAN, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, 0x1p20, 0x1p24, 88.7, 1e-20};
    const auto pick = [&](unsigned kind) -> double {
        switch (kind % 8) {
            case 0: return bit_cast<float>(static_cast<uint32_t>(random()));
            case 1: return any_sign(special[random() % special.size()]);
            case 2: return between(-1, 1);
            case 3: return between(-160, 160);
            case 4: return any_sign(exp2(between(-24, 26)));
            case 5: return rint(exp2(between(0, 21))) * pi / 2;
            case 6: return 1 + any_sign(exp2(between(-24, 0)));
            default: return rint(between(-12, 12)) / 2;
        }
    };
    vector<float> arguments;
    for (size_t item = 0; item < sweep_size.pixels(); ++item) {
        const auto row = static_cast<unsigned>(item / sweep_size.width);
        const double x = pick(row);
        // The last rows make x^y span the range of float.
        const double y = row >= 192 ? between(-150, 130) / log2(fabs(x)) : pick(row / 8);
        const double n = row % 3 == 0 ? any_sign(exp2(between(0, 30))) : between(-9, 9);
        for (const double value : {x, y, pick(row < 64 ? row : static_cast<unsigned>(random())), rint(n)})
            arguments.push_back(static_cast<float>(value));
    }
    return arguments;
}

class Accuracy : public OnPocl {
protected:
    void sweep(const vector<Builtin>& builtins) {
        string source = R"(kernel void run(global float* out, int2 size, global const float4* in) {
            const int item = this_pixel().y * size.x + this_pixel().x;
            const float x = in[item].x, y = in[item].y, z = in[item].z;
            const int n = in[item].w;
            const float2 v2 = {x, y}; const float3 v3 = {x, y, z}; const float4 v4 = {x, y, z, n};
            float f; int i;)";
        for (size_t i = 0; i < builtins.size(); ++i)
            source += fmt::format("out[{} + item] = {};\n", i * sweep_size.pixels(), builtins[i].call);
        Program program = build(source + "}");
        EXPECT_THAT(program.warnings(), testing::Not(testing::HasSubstr("vectorised")));

        const vector<float> in = sweep_arguments();
        const vector<float> out = results(program, sweep_size, builtins.size() * sweep_size.pixels(), in);
        for (const float* result = out.data(); const Builtin& builtin : builtins) {
            double worst = 0;
            string where;
            for (const float* a = in.data(); a != in.data() + in.size(); a += 4, ++result) {
                const int n = static_cast<int>(a[3]);
                const double exact = builtin.reference(a[0], a[1], a[2], n);
                const double scale = builtin.scale != nullptr ? builtin.scale(a[0], a[1], a[2], n) : exact;
                if (builtin.scale != nullptr && !isfinite(scale)) continue;
                if (const double error = error_in_ulps(*result, exact, scale); error > worst) {
                    worst = error;
                    where = fmt::format("x={} y={} z={} n={} gives {}, not {}", a[0], a[1], a[2], n, *result,
                                        exact);
                }
            }
            EXPECT_LE(worst, builtin.ulps) << builtin.call << " of " << where;
            RecordProperty(builtin.call, fmt::format("{:.2f}", worst));
        }
    }
};

TEST_F(Accuracy, Trigonometry) {
    sweep({AS_IN_C(sin(x), 4), AS_IN_C(cos(x), 4), AS_IN_C(tan(x), 5), AS_IN_C(asin(x), 4),
           AS_IN_C(acos(x), 4), AS_IN_C(atan(x), 5), AS_IN_C(atan2(x, y), 6),
           DEFINED(sincos(y, &f), 4, sin(y)), DEFINED(f, 4, cos(y)), DEFINED(sinpi(x), 4, sin_pi(x)),
           DEFINED(cospi(x), 4, cos_pi(x)), DEFINED(tanpi(x), 6, sin_pi(x) / cos_pi(x)),
           DEFINED(asinpi(x), 5, asin(x) / pi), DEFINED(acospi(x), 5, acos(x) / pi),
           DEFINED(atanpi(x), 5, atan(x) / pi), DEFINED(atan2pi(x, y), 6, atan2(x, y) / pi),
           DEFINED(native_sin(z), 4, sin(z)), DEFINED(half_cos(z), 4, cos(z)),
           // Shaders count on these.
           DEFINED(fabs(sin(x)) > 1 || fabs(cos(x)) > 1, 0, 0), DEFINED(cos(x * 0), 0, cos(x * 0))});
}

TEST_F(Accuracy, ExponentialsAndLogarithms) {
    sweep({AS_IN_C(exp(x), 3), AS_IN_C(exp2(x), 3), DEFINED(exp10(x), 3, pow(10, x)), AS_IN_C(expm1(x), 3),
           AS_IN_C(log(x), 3), AS_IN_C(log2(x), 3), AS_IN_C(log10(x), 3), AS_IN_C(log1p(x), 2),
           AS_IN_C(logb(x), 0), AS_IN_C(sinh(x), 4), AS_IN_C(cosh(x), 4), AS_IN_C(tanh(x), 5),
           AS_IN_C(asinh(x), 4), AS_IN_C(acosh(x), 4), AS_IN_C(atanh(x), 5), DEFINED(half_exp(x), 3, exp(x)),
           DEFINED(native_log2(x), 3, log2(x))});
}

TEST_F(Accuracy, Powers) {
    sweep({AS_IN_C(pow(x, y), 16), AS_IN_C(pow(x, 2.0F), 16), AS_IN_C(pow(x, 7.0F), 16),
           AS_IN_C(pow(x, 8.0F), 16), AS_IN_C(pow(x, 0.45F), 16),
           DEFINED(powr(x, y), 16, power_of_positive(x, y)), DEFINED(pown(x, n), 16, pow(x, n)),
           DEFINED(rootn(x, n), 16, root(x, n)), AS_IN_C(sqrt(x), 3), DEFINED(rsqrt(x), 2, 1 / sqrt(x)),
           AS_IN_C(cbrt(x), 2), AS_IN_C(hypot(x, y), 4), AS_IN_C(ldexp(x, n), 0.5), AS_IN_C(erf(x), 16),
           AS_IN_C(erfc(x), 16), AS_IN_C(tgamma(x) + 0, 16),
           ABSOLUTE(lgamma(x), 16, lgamma(x), x > 0 ? fmax(1, lgamma(x)) : any_result),
           DEFINED(pow((double)x, (double)y), 1, pow(x, y)), DEFINED(sin((double)x), 1, sin(x))});
}

TEST_F(Accuracy, RoundingAndRemainders) {
    sweep({AS_IN_C(floor(x), 0),
           AS_IN_C(ceil(x), 0),
           AS_IN_C(trunc(x), 0),
           AS_IN_C(rint(x), 0),
           AS_IN_C(round(x), 0),
           AS_IN_C(fabs(x), 0),
           AS_IN_C(copysign(x, y), 0),
           AS_IN_C(fmod(x, y), 0),
           AS_IN_C(remainder(x, y), 0),
           DEFINED(remquo(x, y, &i), 0, remainder(x, y)),
           DEFINED(fract(x, &f), 0.5, fraction(x)),
           DEFINED(f, 0, floor(x)),
           DEFINED(modf(x, &f), 0, modf(x, &y)),
           DEFINED(f, 0, trunc(x)),
           DEFINED(frexp(x, &i), 0, frexp(x, &n)),
           DEFINED(i, 0, isfinite(x) && x != 0 ? ilogb(x) + 1 : 0),
           DEFINED(ilogb(x), 0.5,
                   x == 0     ? INT_MIN
                   : isnan(x) ? INT_MAX
                              : ilogb(x)),
           DEFINED(nextafter(x, y), 0, nextafterf(x, y)),
           AS_IN_C(fdim(x, y), 0.5),
           AS_IN_C(fma(x, y, z), 0.5),
           AS_IN_C(fmin(x, y) + 0, 0),
           AS_IN_C(fmax(x, y) + 0, 0),
           DEFINED(maxmag(x, y) + 0, 0,
                   0 + (fabs(x) > fabs(y)   ? x
                        : fabs(y) > fabs(x) ? y
                                            : fmax(x, y))),
           DEFINED(minmag(x, y) + 0, 0,
                   0 + (fabs(x) < fabs(y)   ? x
                        : fabs(y) < fabs(x) ? y
                                            : fmin(x, y)))});
}

TEST_F(Accuracy, CommonAndGeometric) {
    sweep(
        {DEFINED(clamp(x, -2.0f, 3.0f), 0, fmin(fmax(x, -2), 3)),
         DEFINED(degrees(x), 2, x * 180 / pi),
         DEFINED(radians(x), 2, x * pi / 180),
         DEFINED(step(x, y), 0, y < x ? 0 : 1),
         DEFINED(sign(x), 0,
                 isnan(x) ? 0
                 : x == 0 ? x
                          : copysign(1, x)),
         DEFINED(min(x, y) + 0, 0, 0 + (x < y ? x : y)),
         DEFINED(max(x, y) + 0, 0, 0 + (x > y ? x : y)),
         ABSOLUTE(mix(x, y, 0.3f), 2, x + (y - x) * 0.3F, while_small(fabs(x) + fabs(y) + FLT_MIN)),
         ABSOLUTE(smoothstep(-1.0f, 2.0f, x), 2, smooth(clamp((x + 1) / 3, 0.0, 1.0)),
                  isnan(x) ? any_result : 1),
         ABSOLUTE(mad(x, y, z), 2, x * y + z, while_small(fabs(x * y) + fabs(z) + FLT_MIN)),
         ABSOLUTE(dot(v3, v3.yzx), 5, x * y + y * z + z * x, while_small(x * x + y * y + z * z + FLT_MIN)),
         ABSOLUTE(cross(v3, v3.yzx).x, 3, y * x - z * z, while_small(x * x + y * y + z * z + FLT_MIN)),
         DEFINED(length(v2), 1.25, sqrt(x * x + y * y)),
         DEFINED(length(v3), 1.75, sqrt(x * x + y * y + z * z)),
         DEFINED(length(v4), 2.25, sqrt(x * x + y * y + z * z + 1.0 * n * n)),
         DEFINED(distance(v2, (float2)(1, 2)), 6.5, sqrt((x - 1) * (x - 1) + (y - 2) * (y - 2))),
         DEFINED(normalize(v3).x, 5, unit_x(x, y, z)),
         DEFINED(normalize(v2).y, 4, unit_x(y, x, 0)),
         DEFINED(normalize(x), 0, unit_x(x, 0, 0)),
         ABSOLUTE(fast_length(v2), 2, hypot(x, y), hypot(x, y) < 1e18 ? 1 + hypot(x, y) : any_result),
         ABSOLUTE(fast_normalize(v2).x, 4, unit_x(x, y, 0), fabs(log10(hypot(x, y))) < 18 ? 1 : any_result)});
}

}  // namespace
}  // namespace clgl::test
