// convert_TYPE, vloadN and vstoreN. A conversion of vectors is found by its name without the width.

#define FROM_REAL(T, From, mode, round, LEAST, MOST)                                   \
    BUILTIN T clgl_convert_##T##mode(From x) { return (T)round(x); }                   \
    BUILTIN T clgl_convert_##T##_sat##mode(From x) {                                   \
        x = round(x);                                                                  \
        return x >= (From)MOST ? MOST : x > (From)LEAST ? (T)x : x == x ? LEAST : 0;   \
    }
#define FROM_INTEGER(T, From, LEAST, MOST)                       \
    BUILTIN T clgl_convert_##T(From x) { return (T)x; }          \
    BUILTIN T clgl_convert_##T##_sat(From x) { return (T)clgl_clamp((long)x, (long)LEAST, (long)MOST); }

#define TO_INTEGER(T, ...)                                                                                \
    FROM_REAL(T, float, , , __VA_ARGS__) FROM_REAL(T, float, _rtz, , __VA_ARGS__)                         \
    FROM_REAL(T, float, _rte, clgl_rint, __VA_ARGS__) FROM_REAL(T, float, _rtn, clgl_floor, __VA_ARGS__)  \
    FROM_REAL(T, float, _rtp, clgl_ceil, __VA_ARGS__) FROM_REAL(T, double, , , __VA_ARGS__)               \
    FROM_INTEGER(T, int, __VA_ARGS__) FROM_INTEGER(T, uint, __VA_ARGS__)                                  \
    FROM_INTEGER(T, uchar, __VA_ARGS__) FROM_INTEGER(T, ushort, __VA_ARGS__)                              \
    FROM_INTEGER(T, short, __VA_ARGS__)
TO_INTEGER(int, INT_MIN, INT_MAX)
TO_INTEGER(uint, 0, UINT_MAX)
TO_INTEGER(short, SHRT_MIN, SHRT_MAX)
TO_INTEGER(ushort, 0, USHRT_MAX)
TO_INTEGER(uchar, 0, UCHAR_MAX)

#define TO_REAL(From)                                      \
    BUILTIN float clgl_convert_float(From x) { return x; } \
    BUILTIN double clgl_convert_double(From x) { return x; }
EACH_INTEGER(TO_REAL) TO_REAL(float) TO_REAL(double)

#define LOADS(T, space)                                                                               \
    BUILTIN T##2 clgl_vload2(size_t i, const space T* p) { return (T##2)(p[2 * i], p[2 * i + 1]); }   \
    BUILTIN T##3 clgl_vload3(size_t i, const space T* p) {                                            \
        return (T##3)(p[3 * i], p[3 * i + 1], p[3 * i + 2]);                                          \
    }                                                                                                 \
    BUILTIN T##4 clgl_vload4(size_t i, const space T* p) {                                            \
        return (T##4)(clgl_vload2(2 * i, p), clgl_vload2(2 * i + 1, p));                              \
    }
#define STORES(T, space)                                                                                      \
    BUILTIN void clgl_vstore2(T##2 x, size_t i, space T* p) { p[2 * i] = x.x, p[2 * i + 1] = x.y; }           \
    BUILTIN void clgl_vstore3(T##3 x, size_t i, space T* p) { clgl_vstore2(x.xy, 0, p + 3 * i), p[3 * i + 2] = x.z; } \
    BUILTIN void clgl_vstore4(T##4 x, size_t i, space T* p) { clgl_vstore2(x.lo, 2 * i, p), clgl_vstore2(x.hi, 2 * i + 1, p); }
#define IN_MEMORY(T) LOADS(T, private) LOADS(T, global) LOADS(T, constant) STORES(T, private) STORES(T, global)
IN_MEMORY(float) IN_MEMORY(int) IN_MEMORY(uint) IN_MEMORY(uchar)
