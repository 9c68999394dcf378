// What a kernel's parameters take, as the driver and its compiler tell it.
#pragma once

#include <clgl/argument.hpp>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cl_api.hpp"

namespace clgl {

/// A scalar, a vector, or a struct, which is one opaque element.
struct ValueType {
    Argument::Element element = Argument::Element::opaque;
    std::size_t element_size = 0;
    std::size_t count = 1;

    /// A vector of three is as large as one of four.
    [[nodiscard]] std::size_t size() const { return element_size * (count == 3 ? 4 : count); }
    /// In OpenCL C's words, such as "float4".
    [[nodiscard]] std::string name() const;
};

struct KernelParameter {
    /// `unknown` where the driver keeps no information on parameters.
    enum class Kind { unknown, value, buffer, image, sampler, local };

    Kind kind = Kind::unknown;
    std::string name;
    /// As declared, so it may be a typedef.
    std::string type_name;
    /// Empty for a typedef or a struct, until resolve_types has seen it.
    std::optional<ValueType> type;
};

/// The program must have been built with -cl-kernel-arg-info.
std::vector<KernelParameter> read_parameters(const cl::Kernel& kernel);

/// OpenCL gives a typedef or a struct by its name alone. This asks the compiler what they are, with a kernel
/// that `build_with` must append to the program's source.
void resolve_types(std::span<KernelParameter* const> parameters, const cl::Device& device,
                   const std::function<cl::Program(const std::string& appendix)>& build_with);

}  // namespace clgl
