// The OpenCL side of `clgl compile`: from source, SPIR-V or device binaries to a program.
#pragma once

#include <string>
#include <vector>

#include "cl_devices.hpp"
#include "kernel_file.hpp"

namespace clgl {

struct CompilerInput {
    enum class Kind { source, spir_v, device_binary };
    Kind kind;
    KernelFile file;  ///< For the two binary kinds, `file.source` holds the bytes.
};

/// The kind is known from the content, not the name.
CompilerInput read_compiler_input(const std::filesystem::path& path,
                                  const std::vector<std::filesystem::path>& header_folders);

/// Prints the driver's diagnostics on stderr. A mistake in the input or options throws Fault::bad_input.
class OfflineCompiler {
public:
    OfflineCompiler(const DeviceEntry& device, std::string options);

    /// Compiles and links in one step, as most programs do.
    [[nodiscard]] cl::Program build(const CompilerInput& input) const;
    /// An object for `link`. A device binary is one already.
    [[nodiscard]] cl::Program compile(const CompilerInput& input) const;
    [[nodiscard]] cl::Program link(const std::vector<cl::Program>& objects, const std::string& options) const;

private:
    [[nodiscard]] cl::Program create(const CompilerInput& input) const;
    [[nodiscard]] cl::Program create_from_spir_v(const KernelFile& file) const;
    [[nodiscard]] cl::Program create_from_binary(const KernelFile& file) const;
    void report(const char* call, cl_int result, const cl::Program& program, const KernelFile& file,
                const std::string& options) const;

    DeviceEntry device_;
    cl::Context context_;
    std::string options_;
};

}  // namespace clgl
