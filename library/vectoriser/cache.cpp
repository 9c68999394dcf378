#include "cache.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <sstream>

namespace clgl::vectoriser {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t most_files = 400;

fs::path cache_folder() {
    const auto variable = [](const char* name) {
        return fs::path(std::getenv(name) != nullptr ? std::getenv(name) : "");
    };
    if (variable("XDG_CACHE_HOME").is_absolute()) return variable("XDG_CACHE_HOME") / "clgl" / "kernels";
    return variable("HOME").is_absolute() ? variable("HOME") / ".cache" / "clgl" / "kernels" : fs::path();
}

constexpr std::size_t digest_length = 16;
std::string digest(std::string_view text) {
    return fmt::format("{:0{}x}", std::hash<std::string_view>()(text), digest_length);
}

void remove_oldest(const fs::path& folder) {
    std::error_code error;
    std::multimap<fs::file_time_type, fs::path> files;
    for (fs::directory_iterator file(folder, error); file != fs::directory_iterator();
         file.increment(error)) {
        files.emplace(file->last_write_time(error), file->path());
    }
    for (; files.size() > most_files; files.erase(files.begin())) fs::remove(files.begin()->second, error);
}

}  // namespace

std::string cached(std::string_view key, const std::function<std::string()>& make) {
    const fs::path folder = cache_folder();
    if (folder.empty()) return make();
    const fs::path file = folder / digest(fmt::format("{}{}", CLGL_VECTORISER_HASH, key));

    // A file starts with the digest of the rest, which shows up one that is cut short or damaged.
    std::ostringstream stored;
    stored << std::ifstream(file, std::ios::binary).rdbuf();
    if (const std::string_view bytes = stored.view();
        bytes.size() >= digest_length && bytes.starts_with(digest(bytes.substr(digest_length)))) {
        return std::string(bytes.substr(digest_length));
    }

    std::string made = make();
    std::error_code error;
    fs::create_directories(folder, error);
    const fs::path draft = fs::path(file) += fmt::format(".{:x}", std::random_device()());
    if (std::ofstream(draft, std::ios::binary) << digest(made) << made << std::flush)
        fs::rename(draft, file, error);
    fs::remove(draft, error);
    remove_oldest(folder);
    return made;
}

}  // namespace clgl::vectoriser
