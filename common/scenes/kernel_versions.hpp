// The user's kernel file as it changes on disk.
#pragma once

#include <optional>

#include "kernel_file.hpp"

namespace clgl {

/// The file at one moment: its source, or why it could not be read.
struct KernelVersion {
    /// With no path, the example.
    static KernelVersion read(const std::filesystem::path& path);

    bool operator==(const KernelVersion& other) const {
        return file.source == other.file.source && unreadable == other.unreadable;
    }

    KernelFile file;
    std::string unreadable;
};

/// A copy that holds the text of its headers, and so still builds after one of them is broken or gone.
KernelFile with_headers_inlined(const KernelFile& file);

}  // namespace clgl
