#include "pixel_program.hpp"

#include <fmt/core.h>

#include "cl_errors.hpp"
#include "cl_program.hpp"
#include "embedded/pixels.h.hpp"

namespace clgl {
namespace {

std::size_t whole_groups(int items, int group) {
    return static_cast<std::size_t>((items + group - 1) / group) * group;
}

}  // namespace

PixelProgram::PixelProgram(Interop& interop, std::string_view source, Storage storage, int lanes,
                           const std::string& options)
    : interop_(interop),
      program_(
          build_program(interop.context, interop.device,
                        fmt::format("#define PICTURES_ARE_IMAGES {:d}\n#define LANES {}\n{}\n#line 1\n{}\n",
                                    storage == Storage::image, lanes, embedded::pixels_h, source),
                        options)) {}

const PixelProgram::Entry& PixelProgram::find_kernel(const char* name) {
    if (const auto found = kernels_.find(name); found != kernels_.end()) return found->second;
    cl_int result = CL_SUCCESS;
    const cl::Kernel made(clCreateKernel(program_(), name, &result));
    check_cl(fmt::format("kernel {}: clCreateKernel", name), result);
    return kernels_[name] = {made, made.getInfo<CL_KERNEL_NUM_ARGS>(),
                             made.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(interop_.device)};
}

void PixelProgram::run(const char* name, const Grid& grid, std::initializer_list<Argument> arguments) {
    const auto& [kernel, parameters, largest_group] = find_kernel(name);
    // OpenCL would fill a short list from the previous launch, whose memory may be gone.
    if (arguments.size() < parameters) {
        throw Error(Fault::bad_input, fmt::format("kernel {} has {} parameters, but was given {} arguments",
                                                  name, parameters, arguments.size()));
    }
    for (cl_uint index = 0; const Argument& argument : arguments) {
        const cl_int result = clSetKernelArg(kernel(), index, argument.size(), argument.data());
        if (result != CL_SUCCESS)
            throw cl_failure(fmt::format("clSetKernelArg({}, {})", name, index), result);
        ++index;
    }
    // A kernel that needs many registers may not fit the usual group: give it fewer rows.
    Size group = grid.group;
    while (group.pixels() > largest_group && group.height > 1) group.height /= 2;

    cl::Event event;
    const auto queued = Observer::Clock::now();
    interop_.queue.enqueueNDRangeKernel(
        kernel, cl::NullRange,
        {whole_groups(grid.items.width, group.width), whole_groups(grid.items.height, group.height)},
        cl::NDRange(group.width, group.height), nullptr, interop_.observer != nullptr ? &event : nullptr);
    if (interop_.observer != nullptr) interop_.observer->on_kernel(name, event(), queued);
}

Grid pixel_grid(const Interop& interop, Size pixels, int lanes) {
    // The group never depends on the size, because CPU drivers compile a kernel anew for each shape.
    // On a CPU it is a piece of one row, which streams through the cache.
    const Size group = interop.is_cpu ? Size{256 / lanes, 1} : Size{32, 8};
    return {{(pixels.width + lanes - 1) / lanes, pixels.height}, group};
}

}  // namespace clgl
