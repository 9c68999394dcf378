#include "pixel_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "cl_errors.hpp"
#include "cl_program.hpp"
#include "cl_tokens.hpp"
#include "embedded/pixels.h.hpp"
#include "kernel_arguments.hpp"

namespace clgl {
namespace {

/// The #line directives make the compiler's messages name the user's lines, not those of a driver's cache
/// file.
std::string with_pixels_h(std::string_view source, const std::string& name, Storage storage, int lanes) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (source.starts_with(byte_order_mark)) source.remove_prefix(byte_order_mark.size());
    std::ostringstream quoted_name;
    quoted_name << std::quoted(name);
    return fmt::format(
        "#define PICTURES_ARE_IMAGES {:d}\n#define LANES {}\n#line 1 \"pixels.h\"\n{}\n#line 1 {}\n{}\n\n",
        storage == Storage::image, lanes, embedded::pixels_h, quoted_name.str(), source);
}

}  // namespace

PixelProgram::PixelProgram(Interop& interop, std::string_view source, Storage storage, int lanes,
                           const BuildOptions& options)
    : interop_(interop),
      source_(with_pixels_h(source, options.name, storage, lanes)),
      compiler_options_("-cl-kernel-arg-info " + options.compiler_options),
      program_(build("")) {}

cl::Program PixelProgram::build(const std::string& appendix) const {
    return build_program(interop_.context, interop_.device, source_ + appendix, compiler_options_);
}

PixelProgram::Entry& PixelProgram::find_kernel(const char* name) {
    if (const auto found = kernels_.find(name); found != kernels_.end()) return found->second;
    cl_int result = CL_SUCCESS;
    const cl::Kernel made(clCreateKernel(program_(), name, &result));
    if (result != CL_SUCCESS) {
        throw cl_failure(fmt::format("kernel {} (the program has {}): clCreateKernel", name,
                                     program_.getInfo<CL_PROGRAM_KERNEL_NAMES>()),
                         result);
    }
    return kernels_.emplace(name, Entry{made, read_parameters(made), {made, interop_.device}}).first->second;
}

void PixelProgram::run(const char* name, const Grid& grid, std::initializer_list<Argument> arguments) {
    Entry& entry = find_kernel(name);
    enqueue(name, entry, entry.groups.covering(grid), arguments);
}

void PixelProgram::run(const char* name, const Range& items, const Range& group,
                       std::initializer_list<Argument> arguments) {
    Entry& entry = find_kernel(name);
    enqueue(name, entry, entry.groups.exactly(items, group), arguments);
}

void PixelProgram::enqueue(const char* name, Entry& entry, const LaunchSize& size,
                           std::span<const Argument> arguments) {
    std::vector<KernelParameter*> unresolved;
    for (std::size_t i = 0; i < std::min(arguments.size(), entry.parameters.size()); ++i) {
        KernelParameter& parameter = entry.parameters[i];
        if (parameter.kind == KernelParameter::Kind::value && !parameter.type &&
            arguments[i].kind() == Argument::Kind::value) {
            unresolved.push_back(&parameter);
        }
    }
    if (!unresolved.empty())
        resolve_types(unresolved, interop_.device,
                      [this](const std::string& appendix) { return build(appendix); });
    set_arguments(interop_, entry.kernel, name, entry.parameters, arguments);

    cl::Event event;
    const auto queued = Observer::Clock::now();
    interop_.queue.enqueueNDRangeKernel(entry.kernel, cl::NullRange, size.global, size.local, nullptr,
                                        interop_.observer != nullptr ? &event : nullptr);
    if (interop_.observer != nullptr) interop_.observer->on_kernel(name, event(), queued);
}

int lanes_for(const Interop& interop, std::string_view source, const BuildOptions& options) {
    // One lane is right for every kernel, and the only width at which these reach every pixel.
    const auto does_one_pixel = [](const Token& token) {
        return token.text == "this_pixel" || token.text == "put_pixel" || token.text == "get_pixel";
    };
    return options.wide && interop.is_cpu && std::ranges::none_of(tokenize(source), does_one_pixel) ? 16 : 1;
}

Grid pixel_grid(const Interop& interop, Size pixels, int lanes) {
    // The group never depends on the size, because CPU drivers compile a kernel anew for each shape.
    // On a CPU it is a piece of one row, which streams through the cache.
    const Size group = interop.is_cpu ? Size{256 / lanes, 1} : Size{32, 8};
    return {.items = {(pixels.width + lanes - 1) / lanes, pixels.height},
            .group = group,
            .suggested_group = group};
}

}  // namespace clgl
