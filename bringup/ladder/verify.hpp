// Compares a device's results with the host's, and describes the difference.
#pragma once

#include <fmt/core.h>

#include <clgl/error.hpp>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace clgl::bringup {

/// Fills memory before the device writes it, so that a value left alone differs from a wrong one.
constexpr std::uint32_t unwritten_pattern = 0xA5A5A5A5;

template <typename T>
T unwritten() {
    T value;
    std::memcpy(&value, &unwritten_pattern, sizeof value);
    return value;
}

/// Throws unless `got[i] == expected(i)` throughout. Exact: the ladder's floats are all whole numbers.
template <typename T, typename Expected>
void verify(std::string_view what, std::span<const T> got, Expected expected) {
    std::size_t first = 0;
    while (first < got.size() && got[first] == expected(first)) ++first;
    if (first == got.size()) return;

    std::size_t wrong = 0;
    std::size_t missing = 0;
    std::size_t stray = 0;
    bool any_later_written = false;
    for (std::size_t i = first; i < got.size(); ++i) {
        any_later_written |= got[i] != unwritten<T>();
        if (got[i] == expected(i)) continue;
        ++wrong;
        if (got[i] == unwritten<T>()) ++missing;
        if (expected(i) == unwritten<T>()) ++stray;
    }
    const char* pattern = "";
    if (stray == wrong) pattern = "; all lie outside the range to be written";
    if (missing == wrong) pattern = "; they were never written";
    if (!any_later_written) pattern = first == 0 ? "; nothing was written" : "; the end was never written";

    const auto show = [](T value) {
        return value == unwritten<T>() ? "the marker for unwritten memory" : fmt::format("{}", value);
    };
    throw Error(
        Fault::failed,
        fmt::format("{}: {} wrong value{}{}\n  expected:  {} at index {}\n  came back: {}", what, wrong,
                    wrong == 1 ? "" : "s", pattern, show(expected(first)), first, show(got[first])));
}

}  // namespace clgl::bringup
