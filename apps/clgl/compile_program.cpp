#include "compile_program.hpp"

#include <fmt/core.h>

#include <cstring>

#include "cl_errors.hpp"
#include "cl_program.hpp"
#include "cl_spirv.hpp"
#include "console.hpp"
#include "input_file.hpp"
#include "kernel_cache.hpp"
#include "shade_source.hpp"
#include "text_file.hpp"

namespace clgl {
namespace {

std::string whole_source(const KernelFile& file) {
    return is_shade_file(file) ? standalone_shade_source(file) : file.source;
}

/// Drivers do not check: given half a module, one exits and another builds an empty program.
bool is_whole_spir_v(std::string_view bytes) {
    constexpr std::size_t header_bytes = 20;
    constexpr std::uint32_t function_end = 0x10038;
    std::uint32_t instruction = 0;  // Its upper half is its length in words.
    std::size_t at = header_bytes;
    for (; at + 4 <= bytes.size(); at += std::size_t{4} * std::max(instruction >> 16, 1U)) {
        std::memcpy(&instruction, &bytes[at], 4);
    }
    return at == bytes.size() && instruction == function_end;
}

}  // namespace

CompilerInput read_compiler_input(const std::filesystem::path& path,
                                  const std::vector<std::filesystem::path>& header_folders) {
    using Kind = CompilerInput::Kind;
    std::string bytes = read_file(path, max_source_mib);
    if (bytes.starts_with("\x03\x02\x23\x07")) {
        if (!is_whole_spir_v(bytes))
            throw unreadable(path, "the SPIR-V module is truncated, or has no functions");
        return {Kind::spir_v, {path, std::move(bytes)}};
    }
    // NVIDIA's device binary is PTX, which is text. UTF-16 is no binary, and gets its own message below.
    const bool is_ptx = bytes.find("\n.version ") != bytes.npos && bytes.find("\n.target ") != bytes.npos;
    if (is_ptx || (bytes.find('\0') != bytes.npos && !is_utf16(bytes)))
        return {Kind::device_binary, {path, std::move(bytes)}};
    KernelFile file = prepare_kernel_file(path, source_text(path, std::move(bytes)), header_folders);
    if (is_shade_file(file)) file.source = standalone_shade_source(file);
    return {Kind::source, file};
}

OfflineCompiler::OfflineCompiler(const DeviceEntry& device, std::string options)
    : device_(device), context_(device.device), options_(std::move(options)) {
    require_kernel_cache(device.platform_name);
}

cl::Program OfflineCompiler::build(const CompilerInput& input) const {
    cl::Program program = create(input);
    if (input.kind == CompilerInput::Kind::device_binary &&
        program.getBuildInfo<CL_PROGRAM_BINARY_TYPE>(device_.device) ==
            CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT) {
        return link({program}, "");
    }
    const cl_int result = clBuildProgram(program(), 1, &device_.device(), options_.c_str(), nullptr, nullptr);
    report("clBuildProgram", result, program, input.file, options_);
    return program;
}

cl::Program OfflineCompiler::compile(const CompilerInput& input) const {
    cl::Program program = create(input);
    if (input.kind == CompilerInput::Kind::device_binary) {
        if (program.getBuildInfo<CL_PROGRAM_BINARY_TYPE>(device_.device) != CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
            return program;
        throw Error(Fault::bad_input,
                    fmt::format("'{}' is already linked; save it with --compile-only to link it with others",
                                input.file.path.string()));
    }
    const cl_int result = clCompileProgram(program(), 1, &device_.device(), options_.c_str(), 0, nullptr,
                                           nullptr, nullptr, nullptr);
    report("clCompileProgram", result, program, input.file, options_);
    return program;
}

cl::Program OfflineCompiler::link(const std::vector<cl::Program>& objects, const std::string& options) const {
    std::vector<cl_program> handles;
    handles.reserve(objects.size());
    for (const cl::Program& object : objects) handles.push_back(object());
    cl_int result = CL_SUCCESS;
    cl::Program program(clLinkProgram(context_(), 1, &device_.device(), options.c_str(),
                                      static_cast<cl_uint>(handles.size()), handles.data(), nullptr, nullptr,
                                      &result));
    report("clLinkProgram", result, program, {"."}, options);
    return program;
}

cl::Program OfflineCompiler::create(const CompilerInput& input) const {
    if (input.kind == CompilerInput::Kind::spir_v) return create_from_spir_v(input.file);
    if (input.kind == CompilerInput::Kind::device_binary) return create_from_binary(input.file);
    return {context_, whole_source(input.file)};
}

cl::Program OfflineCompiler::create_from_spir_v(const KernelFile& file) const {
    // The query fails before OpenCL 2.1, and gives an empty text where the device takes no SPIR-V.
    std::size_t length = 0;
    clGetDeviceInfo(device_.device(), CL_DEVICE_IL_VERSION, 0, nullptr, &length);
    if (length <= 1) {
        throw Error(
            Fault::unsupported,
            fmt::format("'{}' is SPIR-V, which {} does not take; give the source, or choose another device",
                        file.path.string(), device_.name));
    }
    cl_int result = CL_SUCCESS;
    cl::Program program = create_from_spirv(context_, device_.device, file.source, result);
    if (result == CL_INVALID_VALUE)
        throw unreadable(file.path, "the driver does not accept this SPIR-V module");
    check_cl("clCreateProgramWithIL", result);
    return program;
}

cl::Program OfflineCompiler::create_from_binary(const KernelFile& file) const {
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.source.data());
    const std::size_t size = file.source.size();
    cl_int result = CL_SUCCESS;
    cl::Program program(
        clCreateProgramWithBinary(context_(), 1, &device_.device(), &size, &bytes, nullptr, &result));
    if (result == CL_INVALID_BINARY) {
        throw unreadable(
            file.path,
            fmt::format("it is not source text, SPIR-V or a binary for {} with this driver", device_.name));
    }
    check_cl("clCreateProgramWithBinary", result);
    return program;
}

void OfflineCompiler::report(const char* call, cl_int result, const cl::Program& program,
                             const KernelFile& file, const std::string& options) const {
    // A failed link may leave no program, and so no log.
    if (program() != nullptr) {
        const std::string log = readable_build_log(
            file, follow_line_directives(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_.device),
                                         whole_source(file)));
        if (!log.empty()) put_err(log + '\n');
    }
    const auto refuse = [result](const std::string& message) {
        return Error(Fault::bad_input, message, result);
    };
    switch (result) {
        case CL_BUILD_PROGRAM_FAILURE:
        case CL_COMPILE_PROGRAM_FAILURE:
        case CL_INVALID_BINARY:
            throw refuse(fmt::format("'{}' does not build on {}", file.path.string(), device_.name));
        case CL_LINK_PROGRAM_FAILURE:
            throw refuse("linking failed: each function that is called must be defined exactly once");
        case CL_INVALID_BUILD_OPTIONS:
        case CL_INVALID_COMPILER_OPTIONS:
        case CL_INVALID_LINKER_OPTIONS:
            throw refuse(fmt::format("the driver does not accept the options '{}'", options));
        case CL_COMPILER_NOT_AVAILABLE:
        case CL_LINKER_NOT_AVAILABLE:
            throw Error(Fault::unsupported, cl_failure(call, result).what(), result);
        default: check_cl(call, result);
    }
}

}  // namespace clgl
