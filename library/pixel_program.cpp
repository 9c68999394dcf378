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

/// Half of the stack that Linux usually gives a thread.
constexpr double most_private_bytes = 4 << 20;

/// A driver's log of a build that went well may also tell of its progress.
std::string warnings_in(const std::string& log, const std::string& source) {
    return log.find("warning") == std::string::npos ? "" : follow_line_directives(log, source);
}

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
      compiler_options_("-cl-kernel-arg-info " + options.compiler_options) {
    std::future<VectorisedKernels> vectorising;
    if (lanes == 1 && options.vectorise)
        vectorising = vectorise(interop.context, interop.device, source_, options.compiler_options);
    program_ = build("");
    if (vectorising.valid()) vectorised_ = vectorising.get();
}

std::string PixelProgram::warnings() const {
    std::string text = warnings_in(program_.getBuildInfo<CL_PROGRAM_BUILD_LOG>(interop_.device), source_);
    for (const auto& [name, kernel] : vectorised_) {
        if (!kernel.remark.empty()) text += kernel.remark + '\n';
    }
    return text;
}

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
    const VectorisedKernel& known = vectorised_[name];
    if (known.stack_bytes > most_private_bytes) {
        throw Error(
            Fault::bad_input,
            fmt::format(
                "the private arrays of kernel {} take {:.1f} MiB, and on this device the limit is {:.0f} MiB",
                name, known.stack_bytes / (1 << 20), most_private_bytes / (1 << 20)));
    }
    Entry entry{made, read_parameters(made), {made, interop_.device}, {}};
    // PoCL puts the arrays of a whole work-group on one thread's stack.
    if (known.private_bytes > 0)
        entry.groups.limit_to(
            static_cast<std::size_t>(std::max(most_private_bytes / known.private_bytes, 1.0)));
    if (known.program() != nullptr) entry.vectorised = cl::Kernel(known.program, name);
    return kernels_.emplace(name, std::move(entry)).first->second;
}

void PixelProgram::run(const char* name, const Grid& grid, std::initializer_list<Argument> arguments) {
    Entry& entry = find_kernel(name);
    constexpr Size row_part{VectorisedKernel::span, 1};
    if (entry.vectorised() != nullptr && grid.group == row_part && !grid.items.empty()) {
        const std::size_t spans = (grid.items.width - 1) / row_part.width + 1;
        enqueue(name, entry, entry.vectorised, {{spans, static_cast<std::size_t>(grid.items.height)}, {1, 1}},
                arguments);
    } else {
        enqueue(name, entry, entry.kernel, entry.groups.covering(grid), arguments);
    }
}

void PixelProgram::run(const char* name, const Range& items, const Range& group,
                       std::initializer_list<Argument> arguments) {
    Entry& entry = find_kernel(name);
    enqueue(name, entry, entry.kernel, entry.groups.exactly(items, group), arguments);
}

void PixelProgram::enqueue(const char* name, Entry& entry, const cl::Kernel& kernel, const LaunchSize& size,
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
    set_arguments(interop_, kernel, name, entry.parameters, arguments);

    cl::Event event;
    const auto queued = Observer::Clock::now();
    interop_.queue.enqueueNDRangeKernel(kernel, cl::NullRange, size.global, size.local, nullptr,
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
