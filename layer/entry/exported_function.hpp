// Defines OpenCL's exported functions from the types in its headers, so no signature is spelled out twice.
#pragma once

#include <CL/cl_icd.h>

#include <clgl/export.hpp>
#include <string_view>
#include <tuple>

#include "entry_points.hpp"

namespace clgl::layer {

/// Packages that bundle a loader add to its name, as in libOpenCL-0a1b2c3d.so.1.
inline bool is_loader_file(std::string_view path) {
    path.remove_prefix(path.rfind('/') + 1);
    return path.starts_with("libOpenCL");
}

template <typename Function>
struct Signature;

template <typename Returned, typename... Args>
struct Signature<Returned (*)(Args...)> {
    using Result = Returned;
    template <size_t Index>
    using Parameter = std::tuple_element_t<Index, std::tuple<Args...>>;
};

}  // namespace clgl::layer

// CLGL_LIST_n(M, f) is M(f, 0), M(f, 1), ... M(f, n - 1).
#define CLGL_LIST_1(M, f) M(f, 0)
#define CLGL_LIST_2(M, f) CLGL_LIST_1(M, f), M(f, 1)
#define CLGL_LIST_3(M, f) CLGL_LIST_2(M, f), M(f, 2)
#define CLGL_LIST_4(M, f) CLGL_LIST_3(M, f), M(f, 3)
#define CLGL_LIST_5(M, f) CLGL_LIST_4(M, f), M(f, 4)
#define CLGL_LIST_6(M, f) CLGL_LIST_5(M, f), M(f, 5)
#define CLGL_LIST_7(M, f) CLGL_LIST_6(M, f), M(f, 6)
#define CLGL_LIST_8(M, f) CLGL_LIST_7(M, f), M(f, 7)
#define CLGL_LIST_9(M, f) CLGL_LIST_8(M, f), M(f, 8)
#define CLGL_LIST_10(M, f) CLGL_LIST_9(M, f), M(f, 9)
#define CLGL_LIST_11(M, f) CLGL_LIST_10(M, f), M(f, 10)
#define CLGL_LIST_12(M, f) CLGL_LIST_11(M, f), M(f, 11)
#define CLGL_LIST_13(M, f) CLGL_LIST_12(M, f), M(f, 12)
#define CLGL_LIST_14(M, f) CLGL_LIST_13(M, f), M(f, 13)
#define CLGL_SIGNATURE(name) Signature<decltype(cl_icd_dispatch::name)>
#define CLGL_PARAMETER(name, index) CLGL_SIGNATURE(name)::Parameter<index> argument##index
#define CLGL_ARGUMENT(name, index) argument##index

// Exports a function that passes its arguments to CLGL_TARGET(name), which the including file defines.
// The assembler name makes `export_clFinish` the symbol `clFinish`, whatever Khronos's headers declare.
#define CLGL_EXPORT(name, count)                                                          \
    extern "C" CLGL_API CLGL_SIGNATURE(name)::Result export_##name(                       \
        CLGL_LIST_##count(CLGL_PARAMETER, name)) __asm__(#name);                          \
    CLGL_SIGNATURE(name)::Result export_##name(CLGL_LIST_##count(CLGL_PARAMETER, name)) { \
        return CLGL_TARGET(name)(CLGL_LIST_##count(CLGL_ARGUMENT, name));                 \
    }
