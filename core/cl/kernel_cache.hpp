// PoCL compiles through files in a cache folder. If it cannot write there, it lists no device, fails
// every build or ends the process, and never says why.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace clgl {

/// Where programs keep caches: XDG_CACHE_HOME, or .cache in the home folder. Empty where neither is set.
std::filesystem::path user_cache_folder();

/// Whether the disk of this folder has no room for a compiled kernel.
bool is_full(const std::filesystem::path& folder);

struct CacheProblem {
    std::string cause;  ///< Empty if there is no problem.
    static constexpr std::string_view remedy =
        "Make room there or allow writing, or set POCL_CACHE_DIR to a folder that has both.";

    [[nodiscard]] std::string message() const { return cause + ". " + std::string(remedy); }
};

/// Tries the folder, if the platform of this name is PoCL.
CacheProblem try_kernel_cache(std::string_view platform_name);
/// The same, but a problem is thrown as an Error.
void require_kernel_cache(std::string_view platform_name);

}  // namespace clgl
