// Builds and launches OpenCL C that is written on clgl/pixels.h.
#pragma once

#include <clgl/program.hpp>
#include <map>

#include "interop.hpp"

namespace clgl {

/// One build of a source: for one kind of storage and one lane count.
class PixelProgram {
public:
    PixelProgram(Interop& interop, std::string_view source, Storage storage, int lanes,
                 const std::string& options = "");

    void run(const char* name, const Grid& grid, std::initializer_list<Argument> arguments);

private:
    struct Entry {
        cl::Kernel kernel;
        std::size_t parameters;
        std::size_t largest_group;
    };

    const Entry& find_kernel(const char* name);

    Interop& interop_;
    cl::Program program_;
    std::map<std::string, Entry, std::less<>> kernels_;
};

/// The work-items for so many pixels.
Grid pixel_grid(const Interop& interop, Size pixels, int lanes);

}  // namespace clgl
