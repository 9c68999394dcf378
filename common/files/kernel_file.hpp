// A user's OpenCL C file, prepared so that every driver finds its headers and reports its lines.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace clgl {

struct KernelFile {
    std::filesystem::path path;  ///< As the user gave it.
    /// Ready to build, with no `-I` option. It starts with a `#line` directive and ends with a newline,
    /// so other code may stand before and after it. It changes whenever one of `headers` does.
    std::string source;
    /// The files that it includes from beside itself, directly or not: what a live reload should watch.
    std::vector<std::filesystem::path> headers;
};

/// Throws as `read_source` does.
KernelFile read_kernel_file(const std::filesystem::path& file);
/// The same, for text that was already read from `file`. Its headers may also be in `more_folders`.
KernelFile prepare_kernel_file(const std::filesystem::path& file, std::string_view text,
                               const std::vector<std::filesystem::path>& more_folders = {});

/// `file` and every file that a compiler may read for it: what its #include and #define lines name, and so
/// on, and what `macros` name. They are looked for beside the naming file, in `folders` and in the current
/// folder. Nothing for an empty path.
std::vector<std::filesystem::path> source_files(const std::filesystem::path& file,
                                                std::vector<std::filesystem::path> folders = {},
                                                std::string_view macros = {});

/// A driver's build log in the form that editors know, "file:line:column: error: text", without the
/// driver's progress messages. Lines of an unknown form are kept as they are. No final newline.
std::string readable_build_log(const KernelFile& kernel, std::string_view log);

}  // namespace clgl
