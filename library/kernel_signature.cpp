#include "kernel_signature.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clgl/error.hpp>

#include "cl_devices.hpp"

namespace clgl {
namespace {

struct ScalarType {
    std::string_view name;
    Argument::Element element;
    std::size_t size;
};

constexpr std::array<ScalarType, 11> scalar_types{{
    {"char", Argument::Element::signed_integer, 1},
    {"uchar", Argument::Element::unsigned_integer, 1},
    {"short", Argument::Element::signed_integer, 2},
    {"ushort", Argument::Element::unsigned_integer, 2},
    {"int", Argument::Element::signed_integer, 4},
    {"uint", Argument::Element::unsigned_integer, 4},
    {"long", Argument::Element::signed_integer, 8},
    {"ulong", Argument::Element::unsigned_integer, 8},
    {"half", Argument::Element::real, 2},
    {"float", Argument::Element::real, 4},
    {"double", Argument::Element::real, 8},
}};

/// Every scalar and vector type of OpenCL C.
std::vector<ValueType> built_in_types() {
    std::vector<ValueType> types;
    for (const ScalarType& scalar : scalar_types) {
        for (const std::size_t count : {1, 2, 3, 4, 8, 16})
            types.push_back({scalar.element, scalar.size, count});
    }
    return types;
}

KernelParameter read_parameter(const cl::Kernel& kernel, cl_uint index) {
    using enum KernelParameter::Kind;
    KernelParameter parameter{.name = kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index),
                              .type_name = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index)};
    const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index);
    if (kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(index) != CL_KERNEL_ARG_ACCESS_NONE) {
        parameter.kind = image;
    } else if (parameter.type_name == "sampler_t") {
        parameter.kind = sampler;
    } else if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE) {
        parameter.kind = space == CL_KERNEL_ARG_ADDRESS_LOCAL ? local : buffer;
    } else {
        parameter.kind = value;
        for (const ValueType& type : built_in_types()) {
            if (type.name() == parameter.type_name) parameter.type = type;
        }
    }
    return parameter;
}

/// A kernel that writes, for each parameter, its size and its place in built_in_types (or -1).
std::string describing_kernel(std::span<KernelParameter* const> parameters, const cl::Device& device) {
    const bool has_double = has_extension(device, "cl_khr_fp64");
    const bool has_half = has_extension(device, "cl_khr_fp16");
    std::string source = has_half ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" : "";
    source += "#define CLGL_PLACE(clgl_type) ";
    for (int place = -1; const ValueType& type : built_in_types()) {
        ++place;
        const std::string name = type.name();
        if ((name.starts_with("double") && !has_double) || (name.starts_with("half") && !has_half)) continue;
        source += fmt::format("__builtin_types_compatible_p(clgl_type, {}) ? {} : ", name, place);
    }
    source += "-1\n__kernel void clgl_describe(__global int* clgl_out) {\n";
    for (const KernelParameter* parameter : parameters)
        source +=
            fmt::format("*clgl_out++ = sizeof({0}); *clgl_out++ = CLGL_PLACE({0});\n", parameter->type_name);
    return source + "}\n";
}

}  // namespace

std::string ValueType::name() const {
    const auto scalar = std::ranges::find_if(scalar_types, [&](const ScalarType& type) {
        return type.element == element && type.size == element_size;
    });
    if (scalar == scalar_types.end()) return fmt::format("value of {} bytes", element_size * count);
    return std::string(scalar->name) + (count == 1 ? "" : std::to_string(count));
}

std::vector<KernelParameter> read_parameters(const cl::Kernel& kernel) {
    std::vector<KernelParameter> parameters(kernel.getInfo<CL_KERNEL_NUM_ARGS>());
    try {
        for (cl_uint index = 0; index < parameters.size(); ++index)
            parameters[index] = read_parameter(kernel, index);
    } catch (const cl::Error& error) {
        if (error.err() != CL_KERNEL_ARG_INFO_NOT_AVAILABLE) throw;
    }
    return parameters;
}

void resolve_types(std::span<KernelParameter* const> parameters, const cl::Device& device,
                   const std::function<cl::Program(const std::string&)>& build_with) {
    cl::Program program;
    try {
        program = build_with(describing_kernel(parameters, device));
    } catch (const Error& error) {
        if (error.fault() != Fault::bad_input) throw;
        // A type with no name, or a compiler that cannot tell: the driver's own check remains.
        for (KernelParameter* parameter : parameters) parameter->kind = KernelParameter::Kind::unknown;
        return;
    }
    // Not the session's queue, which may be waiting for something that the caller has yet to do.
    const cl::Context context = program.getInfo<CL_PROGRAM_CONTEXT>();
    const cl::CommandQueue queue(context, device);
    std::vector<cl_int2> answers(parameters.size());
    const cl::Buffer buffer(context, CL_MEM_WRITE_ONLY, std::span(answers).size_bytes());
    cl::Kernel kernel(program, "clgl_describe");
    kernel.setArg(0, buffer);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1, 1);
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, std::span(answers).size_bytes(), answers.data());

    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const auto [size, place] = answers[i].s;
        parameters[i]->type = place >= 0 ? built_in_types().at(place)
                                         : ValueType{.element_size = static_cast<std::size_t>(size)};
    }
}

}  // namespace clgl
