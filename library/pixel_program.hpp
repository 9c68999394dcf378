// Builds and launches OpenCL C that is written on clgl/pixels.h.
#pragma once

#include <clgl/program.hpp>
#include <map>

#include "interop.hpp"
#include "kernel_signature.hpp"
#include "vectoriser/vectoriser.hpp"
#include "work_groups.hpp"

namespace clgl {

/// One build of a source: for one kind of storage and one lane count.
class PixelProgram {
public:
    /// Of `options`, `wide` and `storage` do not count.
    PixelProgram(Interop& interop, std::string_view source, Storage storage, int lanes,
                 const BuildOptions& options = {});

    void run(const char* name, const Grid& grid, std::initializer_list<Argument> arguments);
    void run(const char* name, const Range& items, const Range& group,
             std::initializer_list<Argument> arguments);
    cl_kernel kernel(const char* name) { return find_kernel(name).kernel(); }
    [[nodiscard]] std::string warnings() const;

private:
    struct Entry {
        cl::Kernel kernel;
        std::vector<KernelParameter> parameters;
        WorkGroups groups;
        cl::Kernel vectorised;  ///< Null if there is none.
    };

    [[nodiscard]] cl::Program build(const std::string& appendix) const;
    Entry& find_kernel(const char* name);
    void enqueue(const char* name, Entry& entry, const cl::Kernel& kernel, const LaunchSize& size,
                 std::span<const Argument> arguments);

    Interop& interop_;
    std::string source_;
    std::string compiler_options_;
    cl::Program program_;
    VectorisedKernels vectorised_;
    std::map<std::string, Entry, std::less<>> kernels_;
};

/// The pixels that one work-item of this source does on the session's device.
int lanes_for(const Interop& interop, std::string_view source, const BuildOptions& options);

/// The work-items for so many pixels.
Grid pixel_grid(const Interop& interop, Size pixels, int lanes);

}  // namespace clgl
