#include "kernel_versions.hpp"

#include <algorithm>
#include <stdexcept>

#include "cl_tokens.hpp"
#include "embedded/lens.cl.hpp"

namespace clgl {
namespace {

/// Each header stands where it is first included. `pending` has those yet to come.
std::string inline_headers(std::string_view source, std::vector<std::filesystem::path>& pending) {
    const std::vector<Token> tokens = tokenize(source);
    std::string text;
    const char* copied = source.data();
    for (std::size_t i = 2; i < tokens.size(); ++i) {
        const std::string_view name = tokens[i].text;
        if (tokens[i - 2].text != "#" || tokens[i - 1].text != "include" || !name.starts_with('"')) continue;
        // A KernelFile names the user's own headers by their full paths.
        const std::filesystem::path header = name.substr(1, name.size() - 2);
        if (!header.has_root_directory() || !std::filesystem::is_regular_file(header)) continue;
        text.append(copied, tokens[i - 2].text.data());
        copied = name.data() + name.size();
        if (std::erase_if(pending,
                          [&](const auto& path) { return std::filesystem::equivalent(path, header); }) != 0)
            text += inline_headers(read_kernel_file(header).source, pending);
    }
    return text.append(copied, source.data() + source.size());
}

}  // namespace

KernelVersion KernelVersion::read(const std::filesystem::path& path) {
    try {
        return {path.empty() ? KernelFile{"lens.cl", std::string(embedded::lens_cl)}
                             : read_kernel_file(path)};
    } catch (const std::runtime_error& error) {
        return {.unreadable = error.what()};
    }
}

KernelFile with_headers_inlined(const KernelFile& file) {
    std::vector<std::filesystem::path> pending = file.headers;
    try {
        return {file.path, inline_headers(file.source, pending)};
    } catch (const std::runtime_error&) {
        return file;  // A header is being saved, so another version is on its way.
    }
}

}  // namespace clgl
