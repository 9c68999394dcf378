// Errors, ownership and enumeration for Level Zero's C API.
#pragma once

#include <fmt/core.h>
#include <level_zero/ze_api.h>

#include <clgl/error.hpp>
#include <memory>
#include <vector>

namespace clgl::ze {

inline std::string result_name(ze_result_t result) {
#define CLGL_NAME(name) \
    if (result == ZE_RESULT_##name) return "ZE_RESULT_" #name
    CLGL_NAME(SUCCESS);
    CLGL_NAME(ERROR_DEVICE_LOST);
    CLGL_NAME(ERROR_OUT_OF_HOST_MEMORY);
    CLGL_NAME(ERROR_OUT_OF_DEVICE_MEMORY);
    CLGL_NAME(ERROR_MODULE_BUILD_FAILURE);
    CLGL_NAME(ERROR_INSUFFICIENT_PERMISSIONS);
    CLGL_NAME(ERROR_UNINITIALIZED);
    CLGL_NAME(ERROR_UNSUPPORTED_FEATURE);
    CLGL_NAME(ERROR_UNSUPPORTED_SIZE);
    CLGL_NAME(ERROR_INVALID_ARGUMENT);
    CLGL_NAME(ERROR_INVALID_NULL_HANDLE);
    CLGL_NAME(ERROR_INVALID_NULL_POINTER);
    CLGL_NAME(ERROR_INVALID_ENUMERATION);
    CLGL_NAME(ERROR_INVALID_GROUP_SIZE_DIMENSION);
#undef CLGL_NAME
    return fmt::format("ze_result_t {:#x}", static_cast<unsigned>(result));
}

inline void check(const char* call, ze_result_t result) {
    if (result != ZE_RESULT_SUCCESS)
        throw Error(Fault::failed, fmt::format("{} failed with {}", call, result_name(result)));
}

/// Calls a function, and throws an Error that names it if it fails.
#define CLGL_ZE(function, ...) ::clgl::ze::check(#function, function(__VA_ARGS__))

template <auto destroy>
struct Destroyer {
    void operator()(auto* handle) const { destroy(handle); }
};

template <typename Handle, auto destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<destroy>>;

/// Asks `query(&count, items)` first for the count and then for the items, which start as `blank`.
template <typename Item, typename Query>
std::vector<Item> enumerate(Query query, Item blank = {}) {
    std::uint32_t count = 0;
    query(&count, nullptr);
    std::vector<Item> items(count, blank);
    if (count > 0) query(&count, items.data());
    items.resize(count);
    return items;
}

}  // namespace clgl::ze
