#include "vectoriser.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "cache.hpp"
#include "pipeline.hpp"
#include "row_loop.hpp"
#include "survey.hpp"
#include "tools.hpp"

namespace clgl {
namespace vectoriser {
namespace {

static_assert(VectorisedKernel::span == span);

/// PoCL's version ends in "DRIVER-x86_64-VENDOR-linux-gnu-PROCESSOR". Empty for any other device.
std::string pocl_triple(const cl::Device& device) {
    const std::string version = device.getInfo<CL_DEVICE_VERSION>();
    const std::string_view vendor =
        ir::between(ir::between(version, "PoCL HSTR: ", " "), "-x86_64-", "-linux-gnu-");
    if (vendor.empty() || ir::contains(vendor, "-")) return {};
    return fmt::format("x86_64-{}-linux-gnu", vendor);
}

/// The language and the macros that the driver would give the source, and then the caller's options.
std::vector<std::string> clang_options(const cl::Device& device, const std::string& compiler_options) {
    std::string extensions =
        "-cl-ext=-all,+__opencl_c_images,+__opencl_c_read_write_images,+__opencl_c_3d_image_writes,+__opencl_"
        "c_fp64,"
        "+__opencl_c_program_scope_global_variables";
    std::istringstream names(device.getInfo<CL_DEVICE_EXTENSIONS>());
    for (std::string name; names >> name;) extensions += ",+" + name;
    std::vector<std::string> options{"-cl-std=CL3.0",
                                     "-Xclang",
                                     extensions,
                                     "-D__OPENCL_VERSION__=300",
                                     "-D__IMAGE_SUPPORT__=1",
                                     "-D__x86_64__=1",
                                     "-Dinline=",
                                     "-I.",
                                     "-cl-kernel-arg-info",
                                     "-gline-tables-only",
                                     "-fdebug-compilation-dir=."};
    std::istringstream words(compiler_options);
    for (std::string word; words >> std::quoted(word);) {
        if (word == "-cl-opt-disable" || word == "-g")
            throw Refusal(fmt::format("it is built with {}", word));
        options.push_back(word);
    }
    return options;
}

/// The remark is the first line of what is cached, and the bitcode, if any, the rest.
std::string remark_and_bitcode(const ir::Module& module, const std::string& kernel,
                               const std::string& triple) {
    const Bitcode bitcode = vectorise_kernel(module, kernel, triple);
    return bitcode.serial_part + '\n' + bitcode.bytes;
}

cl::Program build_bitcode(const cl::Context& context, const cl::Device& device, std::string_view bitcode,
                          const std::string& compiler_options) {
    try {
        cl::Program program(context, {device}, {{bitcode.begin(), bitcode.end()}});
        // The one option that acts when a kernel runs.
        const bool flushes = ir::contains(compiler_options, "-cl-denorms-are-zero");
        program.build(flushes ? "-cl-denorms-are-zero" : "");
        return program;
    } catch (const cl::Error& error) {
        throw Refusal(fmt::format("the driver does not take the bitcode of LLVM 15 (error {})", error.err()));
    }
}

bool takes_a_size(const ir::Function& kernel) {
    const auto parameters = ir::split_list(kernel.parameters);
    return parameters.size() >= 2 && parameters[1].starts_with("<2 x i32>");
}

std::future<VectorisedKernels> ready(VectorisedKernels kernels) {
    return std::async(std::launch::deferred, [kernels = std::move(kernels)] { return kernels; });
}

}  // namespace
}  // namespace vectoriser

std::future<VectorisedKernels> vectorise(const cl::Context& context, const cl::Device& device,
                                         const std::string& source, const std::string& compiler_options) {
    using namespace vectoriser;
    const std::string triple = pocl_triple(device);
    if (triple.empty()) return ready({});
    const char* setting = std::getenv("CLGL_VECTORISE");
    const bool wanted = setting == nullptr || std::string_view(setting) != "0";

    std::string text;
    try {
        text = run_clang(source, clang_options(device, compiler_options));
    } catch (const Refusal& refusal) {
        if (!wanted) return ready({});
        return ready({{"", {.remark = fmt::format("no kernel is vectorised: {}", refusal.what())}}});
    }
    ir::Module module(text);
    VectorisedKernels kernels;
    for (const auto& [name, function] : module.functions) {
        if (function.body.empty() || !ir::contains(function.result, "spir_kernel")) continue;
        const Footprint size = footprint(module, name);
        kernels[name] = {.private_bytes = size.private_bytes, .stack_bytes = size.stack_bytes};
    }
    if (!wanted) return ready(std::move(kernels));

    return std::async(std::launch::async, [=, module = std::move(module),
                                           kernels = std::move(kernels)]() mutable {
        for (auto& entry : kernels) {
            const std::string& name = entry.first;
            VectorisedKernel& kernel = entry.second;
            if (!takes_a_size(module.functions.at(name))) continue;
            try {
                if (const std::string reason = reason_to_leave(module, name); !reason.empty())
                    throw Refusal(reason);
                const std::string result = cached(fmt::format("{} {} {}", triple, name, text),
                                                  [&] { return remark_and_bitcode(module, name, triple); });
                const std::size_t end = result.find('\n');
                kernel.program = build_bitcode(context, device, std::string_view(result).substr(end + 1),
                                               compiler_options);
                if (end > 0)
                    kernel.remark =
                        fmt::format("kernel {} is only partly vectorised: {}", name, result.substr(0, end));
            } catch (const Refusal& refusal) {
                kernel.remark = fmt::format("kernel {} is not vectorised: {}", name, refusal.what());
            }
        }
        return std::move(kernels);
    });
}

}  // namespace clgl
