// OpenCL C's built-in functions, in a form that LLVM's loop vectoriser can see through.
//
// clgl_NAME stands in for the built-in NAME with the same parameters. Where only a scalar one is here, a
// call on vectors applies it to each element, or clgl_each_NAME if vectors have a meaning of their own.
// A bare NAME in these files is the driver's.
//
// clgl_wide_NAME stays a call while the loop is vectorised, which turns it into clgl_wide_NAME_8.

#pragma OPENCL FP_CONTRACT OFF
#define BUILTIN __attribute__((overloadable))

#define FMA __builtin_fmaf
#define ABS __builtin_fabsf
#define COPYSIGN __builtin_copysignf
#define SIGN_BIT 0x80000000u

// The parameters and arguments of a function of 1 to 4 values, by its count.
#define PARAMETERS_1(T) T x
#define PARAMETERS_2(T) T x, T y
#define PARAMETERS_3(T) T x, T y, T z
#define PARAMETERS_4(T) T x, T y, T z, T w
#define ARGUMENTS_1(part) x part
#define ARGUMENTS_2(part) x part, y part
#define ARGUMENTS_3(part) x part, y part, z part
#define ARGUMENTS_4(part) x part, y part, z part, w part

/// Whether any lane is not 0. Lanes that are masked off may hold poison, which C cannot freeze: see support.ll.
bool clgl_any_lane(int8 truth);

/// Defines clgl_wide_NAME(rare, quick, x...): `quick`, or where `rare`, the expression `thorough` of float8.
/// That is worked out only if some lane needs it, so the quick way need cover only the usual arguments.
#define UNLESS_RARE(name, count, thorough)                                                      \
    float8 clgl_rare_##name(PARAMETERS_##count(float8)) { return thorough; }                    \
    float8 clgl_wide_##name##_8(int8 rare, float8 quick, PARAMETERS_##count(float8)) {          \
        if (__builtin_expect(clgl_any_lane(rare), 0))                                           \
            return rare != 0 ? clgl_rare_##name(ARGUMENTS_##count()) : quick;                   \
        return quick;                                                                           \
    }                                                                                           \
    float clgl_wide_##name(int rare, float quick, PARAMETERS_##count(float)) {                  \
        return __builtin_expect(rare, 0) ? clgl_rare_##name(ARGUMENTS_##count()).s0 : quick;    \
    }

// One work-item of a vectorised kernel does SPAN of the original's, side by side in a row.
int clgl_column(void);
BUILTIN size_t clgl_get_global_id(uint dimension) {
    return dimension == 0 ? (size_t)clgl_column() : get_global_id(dimension);
}
BUILTIN size_t clgl_get_global_size(uint dimension) {
    return get_global_size(dimension) * (dimension == 0 ? SPAN : 1);
}
