// What --platform and --device mean. It calls no OpenCL, so it serves above the loader and below it.
#pragma once

#include <CL/cl.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace clgl {

inline constexpr std::string_view pocl_platform_name = "Portable Computing Language";

/// "cpu", "gpu", "accelerator" or "other".
inline std::string_view device_type_name(cl_device_type type) {
    if ((type & CL_DEVICE_TYPE_GPU) != 0) return "gpu";
    if ((type & CL_DEVICE_TYPE_CPU) != 0) return "cpu";
    return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? "accelerator" : "other";
}

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

/// `wanted` is an index, or any part of the name in any letter case. An empty text selects all.
inline bool selects_by_name(std::string_view wanted, int index, std::string_view name) {
    // One or two digits are an index. A longer number, such as 4090, is part of a name.
    const bool is_index = !wanted.empty() && wanted.size() <= 2 &&
                          wanted.find_first_not_of("0123456789") == std::string_view::npos;
    if (is_index) return std::stoi(std::string(wanted)) == index;
    return lower_case(name).find(lower_case(wanted)) != std::string::npos;
}

/// The ICD suffix is how people know some drivers: "Portable Computing Language" is POCL.
inline bool selects_platform(std::string_view wanted, int index, const std::string& name,
                             const std::string& icd_suffix) {
    return selects_by_name(wanted, index, name + '\n' + icd_suffix);
}

/// `wanted` may also be cpu, gpu or accelerator.
inline bool selects_device(std::string_view wanted, int index, std::string_view name, cl_device_type type) {
    const std::string word = lower_case(wanted);
    if (word == "cpu" || word == "gpu" || word == "accelerator") return word == device_type_name(type);
    return selects_by_name(wanted, index, name);
}

/// Of several selected devices, the first of the lowest rank is used: GPUs first, and CPUs last.
inline int device_type_rank(cl_device_type type) {
    if ((type & CL_DEVICE_TYPE_GPU) != 0) return 0;
    return (type & CL_DEVICE_TYPE_CPU) != 0 ? 2 : 1;
}

/// Likewise, and among CPU drivers the fastest first. docs/performance.md has their frame times.
inline int speed_rank(cl_device_type type, std::string_view platform_name) {
    if (platform_name == "Oclgrind") return 5;  // An interpreter, which claims to be of every type.
    if (device_type_rank(type) < 2) return device_type_rank(type);
    if (platform_name.starts_with("Intel")) return 2;
    return platform_name == pocl_platform_name ? 3 : 4;
}

}  // namespace clgl
