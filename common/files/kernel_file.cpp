#include "kernel_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

#include "input_file.hpp"
#include "text_file.hpp"

namespace clgl {
namespace {
namespace fs = std::filesystem;

struct Include {
    std::size_t start;  ///< Of the name in the text, with its quotes or brackets.
    std::size_t length;
    fs::path file;
};

/// The directives in `text` that name a file in one of `folders`. The driver searches for the rest.
std::vector<Include> find_includes(std::string_view text, const std::vector<fs::path>& folders) {
    constexpr std::string_view keyword = "include";
    constexpr auto none = std::string_view::npos;
    std::vector<Include> includes;
    for (std::size_t hash = text.find('#'); hash != none; hash = text.find('#', hash + 1)) {
        const std::size_t word = text.find_first_not_of(" \t", hash + 1);
        if (word == none || !text.substr(word).starts_with(keyword)) continue;
        const std::size_t open = text.find_first_not_of(" \t", word + keyword.size());
        if (open == none || (text[open] != '"' && text[open] != '<')) continue;
        const std::size_t close = text.find_first_of("\">\n", open + 1);
        if (close == none || text[close] == '\n') continue;
        for (std::error_code ignored; const fs::path& folder : folders) {
            const fs::path file = fs::absolute(folder / text.substr(open + 1, close - open - 1));
            if (!fs::is_regular_file(file, ignored)) continue;
            includes.push_back({open, close + 1 - open, file});
            break;
        }
    }
    return includes;
}

/// Adds `header` and what it includes to the list, and returns a hash of their text.
std::size_t note_header(const fs::path& header, std::vector<fs::path>& headers) {
    if (std::ranges::any_of(headers, [&](const fs::path& known) { return fs::equivalent(known, header); }))
        return 0;
    headers.push_back(header);
    const std::string text = read_file(header, max_source_mib);
    std::size_t hash = std::hash<std::string>()(text);
    for (const Include& include : find_includes(text, {header.parent_path()})) {
        hash = hash * 31 + note_header(include.file, headers);
    }
    return hash;
}

/// Whatever stands in quotes or angle brackets after "include" or "define" on a line with a '#'.
std::vector<std::string> names_in_directives(const std::string& text) {
    std::vector<std::string> names;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t hash = line.find('#');
        std::size_t at = std::min(line.find("include", hash), line.find("define", hash));
        while ((at = line.find_first_of("\"<", at)) != line.npos) {
            const std::size_t close = line.find(line[at] == '<' ? '>' : '"', at + 1);
            if (close == line.npos) break;
            names.push_back(line.substr(at + 1, close - at - 1));
            at = close + 1;
        }
    }
    return names;
}

fs::path absolute_folder(const fs::path& file) {
    return fs::absolute(file).parent_path() / "";
}

/// An absolute path for a compiler: with slashes, and without the current drive, which under Wine it would
/// not know.
std::string compiler_path(const fs::path& file) {
    std::error_code ignored;
    const bool on_current_drive = file.root_name() == fs::current_path(ignored).root_name();
    return (on_current_drive ? file.root_directory() / file.relative_path() : file).generic_string();
}

bool is_progress_message(std::string_view line) {
    constexpr std::array<std::string_view, 8> starts{
        "Compilation ",      "Linking ",  "Device build ",  "Options used by backend",
        "remark: <unknown>", "Kernel \"", "Reload Program", "Done."};
    return line.empty() ||
           (line.starts_with("Device ") && line.find(" failed to build the program") != line.npos) ||
           std::ranges::any_of(starts, [&](std::string_view start) { return line.starts_with(start); });
}

/// PoCL writes "error: FILE:3:8 <Spelling=...>: text", and calls the built-in sin "_cl_sin".
std::string from_pocl_form(std::string line) {
    if (!line.starts_with("error: ") && !line.starts_with("warning: ")) return line;
    if (const std::size_t start = line.find(" <Spelling="); start != line.npos) {
        line.erase(start, line.find(">: ", start) + 1 - start);
    }
    if (const std::size_t name = line.find("'_cl_"); name != line.npos) line.erase(name + 1, 4);
    const std::size_t place = line.find(' ') + 1;
    for (std::size_t end = line.find(": ", place); end != line.npos; end = line.find(": ", end + 1)) {
        const std::size_t before_column = line.find_last_not_of("0123456789", end - 1);
        if (before_column == end - 1 || line[before_column] != ':') continue;
        return line.substr(place, end + 2 - place) + line.substr(0, place) + line.substr(end + 2);
    }
    return line;
}

}  // namespace

KernelFile read_kernel_file(const fs::path& file) {
    return prepare_kernel_file(file, read_source(file));
}

KernelFile prepare_kernel_file(const fs::path& file, std::string_view text,
                               const std::vector<fs::path>& more_folders) {
    std::vector folders = more_folders;
    folders.insert(folders.begin(), absolute_folder(file));
    KernelFile kernel{file};
    std::ostringstream source;
    source << "#line 1 " << std::quoted(file.string()) << '\n';
    // Headers get their full paths, because drivers disagree on how to quote a space after -I.
    std::size_t copied = 0;
    std::size_t hash = 0;
    for (const Include& include : find_includes(text, folders)) {
        const std::string path = compiler_path(include.file);
        source << text.substr(copied, include.start - copied)
               << (path.find('"') == path.npos ? '"' + path + '"' : '<' + path + '>');
        copied = include.start + include.length;
        hash = hash * 31 + note_header(include.file, kernel.headers);
    }
    // A driver may cache by source text alone, and would then miss an edited header.
    source << text.substr(copied) << fmt::format("\n\n// headers {:x}\n", hash);
    kernel.source = source.str();
    return kernel;
}

std::vector<fs::path> source_files(const fs::path& file, std::vector<fs::path> folders,
                                   std::string_view macros) {
    if (file.empty()) return {};
    std::vector files{file};
    std::error_code ignored;
    folders.insert(folders.end(), {file.parent_path(), fs::path(), fs::path()});
    for (std::size_t next = 0; next < files.size(); ++next) {
        // A pipe can be read only once.
        if (!fs::is_regular_file(files[next], ignored)) continue;
        folders.back() = files[next].parent_path();
        const std::string text =
            fmt::format("#define {}\n{}", macros, read_file(files[next], max_source_mib));
        for (const std::string& name : names_in_directives(text)) {
            for (const fs::path& folder : folders) {
                const fs::path named = folder / name;
                const auto is_it = [&](const fs::path& known) {
                    return fs::equivalent(known, named, ignored);
                };
                if (fs::is_regular_file(named, ignored) && std::ranges::none_of(files, is_it))
                    files.push_back(named);
            }
        }
    }
    return files;
}

std::string readable_build_log(const KernelFile& kernel, std::string_view log) {
    const std::string full_folder = compiler_path(absolute_folder(kernel.path));
    std::istringstream lines{std::string(log)};
    std::string readable;
    bool hidden = false;
    for (std::string line; std::getline(lines, line);) {
        // An indented line, the source excerpt, belongs to the message above it. A mistaken call to a
        // built-in gets a note on each of its overloads in the compiler's own header.
        if (!line.starts_with(' ')) {
            hidden = is_progress_message(line) || line.starts_with("opencl-c.h:");
        }
        if (hidden) continue;
        line = from_pocl_form(line);
        if (line.starts_with(full_folder))
            line.replace(0, full_folder.size(), (kernel.path.parent_path() / "").string());
        readable += (readable.empty() ? "" : "\n") + line;
    }
    return readable;
}

}  // namespace clgl
