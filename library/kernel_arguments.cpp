#include "kernel_arguments.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "cl_errors.hpp"

namespace clgl {
namespace {

/// What is wrong with an argument; it completes "... but ".
struct Mismatch {
    std::string reason;
};

/// Calls `use` with a zero of the C++ type that such elements have. False if there is none.
bool with_number_type(const ValueType& type, const auto& use) {
    const auto among = [&](auto... zeros) {
        return ((sizeof zeros == type.element_size && (use(zeros), true)) || ...);
    };
    switch (type.element) {
        case Argument::Element::signed_integer: return among(cl_char{}, cl_short{}, cl_int{}, cl_long{});
        case Argument::Element::unsigned_integer:
            return among(cl_uchar{}, cl_ushort{}, cl_uint{}, cl_ulong{});
        case Argument::Element::real: return among(cl_float{}, cl_double{});
        default: return false;
    }
}

/// Reals are rounded to the nearest. Nothing else may be lost.
template <typename To, typename From>
To converted(From number) {
    using Limits = std::numeric_limits<To>;
    bool fits = true;
    if constexpr (std::is_floating_point_v<To>) {
        const auto real = static_cast<double>(number);
        fits = !std::isfinite(real) || std::abs(real) <= Limits::max();
    } else if constexpr (std::is_floating_point_v<From>) {
        fits = number == std::trunc(number) && number >= static_cast<From>(Limits::min()) &&
               number < std::ldexp(From{1}, Limits::digits);
    } else {
        fits = std::in_range<To>(number);
    }
    if (!fits) throw Mismatch{fmt::format("was given {}, which it cannot hold", number)};
    return static_cast<To>(number);
}

/// Whether the given bytes already mean to the kernel what they mean to the caller.
bool has_layout(const ValueType& given, const ValueType& wanted) {
    using enum Argument::Element;
    if (given.element_size * given.count != wanted.size()) return false;
    if (given.element == opaque) return true;
    if (wanted.element == opaque) return given.count > 1;
    // As in C, an int is as good as a uint. The host's cl_half is an integer.
    const auto is_real = [](const ValueType& type) { return type.element == real && type.element_size > 2; };
    return given.element_size == wanted.element_size && is_real(given) == is_real(wanted);
}

ValueType type_of(const Argument& value) {
    return {value.element(), value.element_size(), value.size() / value.element_size()};
}

/// Room for the largest vector.
using VectorBytes = std::array<std::byte, sizeof(cl_double16)>;

VectorBytes converted_elements(const Argument& argument, const ValueType& wanted) {
    const ValueType given = type_of(argument);
    VectorBytes bytes{};
    bool done = false;
    // cl_float3 is cl_float4.
    if (given.count == wanted.count || (given.count == 4 && wanted.count == 3)) {
        with_number_type(given, [&](auto from) {
            done = with_number_type(wanted, [&](auto to) {
                for (std::size_t i = 0; i < wanted.count; ++i) {
                    std::memcpy(&from, static_cast<const std::byte*>(argument.data()) + i * sizeof from,
                                sizeof from);
                    to = converted<decltype(to)>(from);
                    std::memcpy(&bytes.at(i * sizeof to), &to, sizeof to);
                }
            });
        });
    }
    if (!done) throw Mismatch{fmt::format("was given a {} where it takes a {}", given.name(), wanted.name())};
    return bytes;
}

struct MemoryType {
    cl_mem_object_type type;
    std::string_view parameter;  ///< How the name of the parameter's type starts.
};

/// The longer of two names that start alike comes first.
constexpr std::array<MemoryType, 6> image_types{{{CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array"},
                                                 {CL_MEM_OBJECT_IMAGE1D_BUFFER, "image1d_buffer"},
                                                 {CL_MEM_OBJECT_IMAGE1D, "image1d"},
                                                 {CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array"},
                                                 {CL_MEM_OBJECT_IMAGE2D, "image2d"},
                                                 {CL_MEM_OBJECT_IMAGE3D, "image3d"}}};

void check_memory(const Interop& interop, const KernelParameter& parameter, const Argument& argument) {
    using enum KernelParameter::Kind;
    const cl::Memory memory(*static_cast<const cl_mem*>(argument.data()), true);
    if (memory() == nullptr) {
        if (parameter.kind != buffer && parameter.kind != unknown) throw Mismatch{"was given a null cl_mem"};
        return;
    }
    if (argument.object() != nullptr && argument.object()->queue() != interop.queue())
        throw Mismatch{"was given an object of another session"};
    if (memory.getInfo<CL_MEM_CONTEXT>()() != interop.context())
        throw Mismatch{"was given memory of another context than the session's"};
    if (parameter.kind == unknown) return;

    const auto given = std::ranges::find(image_types, memory.getInfo<CL_MEM_TYPE>(), &MemoryType::type);
    if (given == image_types.end()) {
        if (parameter.kind != buffer) throw Mismatch{"was given a buffer"};
        return;
    }
    const auto wanted = std::ranges::find_if(image_types, [&](const MemoryType& type) {
        return parameter.type_name.starts_with(type.parameter) && parameter.type_name.ends_with("_t");
    });
    if (parameter.kind != image || (wanted != image_types.end() && wanted != given))
        throw Mismatch{fmt::format("was given an {}_t", given->parameter)};
}

void check_kind(const Interop& interop, const KernelParameter& parameter, const Argument& argument) {
    using enum KernelParameter::Kind;
    const auto expect = [&](bool suits, const auto& describe) {
        if (!suits && parameter.kind != unknown) throw Mismatch{"was given " + std::string(describe())};
    };
    switch (argument.kind()) {
        case Argument::Kind::memory: return check_memory(interop, parameter, argument);
        case Argument::Kind::value:
            return expect(parameter.kind == value, [&] { return "a " + type_of(argument).name(); });
        case Argument::Kind::sampler:
            // A typedef of sampler_t is a value whose type was never resolved.
            return expect(parameter.kind == sampler || (parameter.kind == value && !parameter.type),
                          [] { return "a sampler"; });
        case Argument::Kind::local:
            return expect(parameter.kind == local && argument.size() != 0,
                          [&] { return fmt::format("{} bytes of local memory", argument.size()); });
    }
}

cl_int set_argument(const cl::Kernel& kernel, cl_uint index, const KernelParameter& parameter,
                    const Argument& argument) {
    if (parameter.type && !has_layout(type_of(argument), *parameter.type)) {
        return clSetKernelArg(kernel(), index, parameter.type->size(),
                              converted_elements(argument, *parameter.type).data());
    }
    return clSetKernelArg(kernel(), index, argument.size(), argument.data());
}

std::string declaration(const KernelParameter& parameter) {
    if (parameter.type_name.empty()) return "?";
    return fmt::format("{}{} {}", parameter.kind == KernelParameter::Kind::local ? "local " : "",
                       parameter.type_name, parameter.name);
}

/// PoCL would end the process.
void check_local_memory(const Interop& interop, const cl::Kernel& kernel, std::string_view name,
                        std::span<const Argument> arguments) {
    cl_ulong largest = 0;
    for (const Argument& argument : arguments) {
        if (argument.kind() == Argument::Kind::local) largest = std::max<cl_ulong>(largest, argument.size());
    }
    if (largest == 0) return;
    const cl_ulong needed =
        std::max(largest, kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(interop.device));
    const cl_ulong limit = interop.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    if (needed > limit) {
        throw Error(Fault::bad_input,
                    fmt::format("kernel {} asks for {} bytes of local memory, but {} has {}", name, needed,
                                interop.info.name, limit));
    }
}

}  // namespace

void set_arguments(const Interop& interop, const cl::Kernel& kernel, std::string_view name,
                   std::span<const KernelParameter> parameters, std::span<const Argument> arguments) {
    // OpenCL would fill a short list from the previous launch, whose memory may be gone.
    if (arguments.size() != parameters.size()) {
        std::string list;
        for (const KernelParameter& parameter : parameters)
            list += (list.empty() ? "" : ", ") + declaration(parameter);
        throw Error(Fault::bad_input,
                    fmt::format("kernel {} has {} parameters, but was given {} arguments: {}({})", name,
                                parameters.size(), arguments.size(), name, list));
    }
    for (cl_uint index = 0; index < arguments.size(); ++index) {
        const KernelParameter& parameter = parameters[index];
        try {
            check_kind(interop, parameter, arguments[index]);
            const cl_int result = set_argument(kernel, index, parameter, arguments[index]);
            if (result != CL_SUCCESS)
                throw cl_failure(fmt::format("clSetKernelArg({}, {})", name, index), result);
        } catch (const Mismatch& mismatch) {
            throw Error(Fault::bad_input, fmt::format("parameter {} of kernel {} is `{}`, but {}", index,
                                                      name, declaration(parameter), mismatch.reason));
        }
    }
    check_local_memory(interop, kernel, name, arguments);
}

}  // namespace clgl
