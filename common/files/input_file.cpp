#include "input_file.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <set>

namespace clgl {
namespace {

std::mutex inputs_mutex;
std::set<std::filesystem::path> noted_inputs;

}  // namespace

Error unreadable(const std::filesystem::path& file, std::string_view cause) {
    return {Fault::bad_input, fmt::format("cannot read '{}': {}", file.string(), cause)};
}

std::string read_file(const std::filesystem::path& file, std::size_t limit_mib) {
    std::error_code no_size;
    if (std::filesystem::is_directory(file, no_size)) throw unreadable(file, "it is a folder, not a file");
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw unreadable(file, std::generic_category().message(errno));

    note_input(file);

    const auto within_limit = [&](std::uintmax_t size) {
        if (size <= limit_mib << 20) return static_cast<std::size_t>(size);
        throw unreadable(file, fmt::format("it is larger than the limit of {} MiB", limit_mib));
    };
    std::string bytes;
    // A pipe has no size, so the limit is also checked while reading.
    if (const auto size = std::filesystem::file_size(file, no_size); !no_size)
        bytes.reserve(within_limit(size));
    std::array<char, 65536> block{};
    while (stream.read(block.data(), block.size()).gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
        within_limit(bytes.size());
    }
    if (stream.bad()) throw unreadable(file, std::generic_category().message(errno));
    return bytes;
}

std::vector<std::filesystem::path> input_files() {
    const std::lock_guard lock(inputs_mutex);
    return {noted_inputs.begin(), noted_inputs.end()};
}

void note_input(const std::filesystem::path& file) {
    const std::lock_guard lock(inputs_mutex);
    noted_inputs.insert(file);
}

}  // namespace clgl
