#include "shade_source.hpp"

#include <fmt/core.h>

#include "embedded/pixels.h.hpp"
#include "embedded/shade.h.hpp"

namespace clgl {

bool is_shade_file(const KernelFile& file) {
    const auto has = [&](std::string_view text) { return file.source.find(text) != std::string::npos; };
    return (has("shade(") || has("shade (")) && has("Frame") && has("Input") && !has("kernel void");
}

std::string shade_source(const KernelFile& file, const ShadeInterface& wants) {
    std::string members;
    std::string values;
    for (int index = 0; const Parameter& parameter : wants.parameters) {
        const char* type = std::holds_alternative<Parameter::Integers>(parameter.values) ? "int" : "float";
        members += fmt::format(" {} {};", type, parameter.name);
        values += fmt::format(" as_{}(values[{}]),", type, index++);
    }
    return fmt::format(R"(#define CLGL_KEEPS_STATE {:d}
#define CLGL_PARAMETERS{}
#define CLGL_VALUES{}
#line 1 "shade.h"
{}
#pragma clang diagnostic error "-Wundefined-internal"
{}
)",
                       wants.keeps_state, members, values, embedded::shade_h, file.source);
}

std::string standalone_shade_source(const KernelFile& file) {
    return fmt::format("#define PICTURES_ARE_IMAGES 0\n#define LANES 1\n{}\n{}", embedded::pixels_h,
                       shade_source(file, shade_interface(file)));
}

}  // namespace clgl
