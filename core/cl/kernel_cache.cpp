#include "kernel_cache.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <clgl/error.hpp>
#include <cstdlib>
#include <fstream>
#include <random>

#include "device_selection.hpp"

namespace clgl {
namespace {

std::filesystem::path path_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::error_code try_writing_in(const std::filesystem::path& folder) {
    std::error_code error;
    create_directories(folder, error);
    if (error) return error;
    if (is_full(folder)) return make_error_code(std::errc::no_space_on_device);
    const std::filesystem::path file = folder / fmt::format("clgl-{:x}", std::random_device()());
    if (!(std::ofstream(file) << '\n' << std::flush)) error.assign(errno, std::generic_category());
    std::error_code never_made;
    remove(file, never_made);
    return error;
}

}  // namespace

std::filesystem::path user_cache_folder() {
    if (auto chosen = path_variable("XDG_CACHE_HOME"); !chosen.empty()) return chosen;
    const std::filesystem::path home = path_variable("HOME");
    return home.empty() ? home : home / ".cache";
}

bool is_full(const std::filesystem::path& folder) {
    // PoCL writes each source out after preprocessing, with all of OpenCL C's declarations.
    constexpr std::uintmax_t needed = 2 << 20;
    if (folder.empty()) return false;
    std::error_code unknown;
    const std::filesystem::space_info disk = space(folder, unknown);
    return !unknown && disk.capacity > 0 && disk.available < needed;
}

CacheProblem try_kernel_cache(std::string_view platform_name) {
    if (platform_name != pocl_platform_name) return {};
    std::filesystem::path folder = path_variable("POCL_CACHE_DIR");
    if (folder.empty() && user_cache_folder().empty()) return {};
    if (folder.empty()) folder = user_cache_folder() / "pocl" / "kcache";
    const std::error_code error = try_writing_in(folder);
    if (!error) return {};
    return {fmt::format("PoCL cannot write to its cache folder, {}: {}", folder.string(), error.message())};
}

void require_kernel_cache(std::string_view platform_name) {
    if (const CacheProblem cache = try_kernel_cache(platform_name); !cache.cause.empty())
        throw Error(Fault::unsupported, cache.message());
}

}  // namespace clgl
