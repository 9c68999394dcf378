#include "results.hpp"

#include <algorithm>
#include <atomic>
#include <optional>

#include "console.hpp"
#include "input_file.hpp"
#include "os/files.hpp"
#include "os/streams.hpp"
#include "output_file.hpp"

namespace clgl {
namespace {
namespace fs = std::filesystem;

// Only declare_files changes these, before there are other threads.
std::vector<Output> declared_outputs;
fs::path stdout_name;
std::FILE* taken_stdout = nullptr;

std::atomic<bool> result_was_lost = false;

bool is_listed(std::string_view extension, std::string_view list) {
    return extension.size() > 1 && list.find(std::string(extension) + ' ') != list.npos;
}

bool is_text(const Output& output) {
    return output.extension == ".json" || output.extension == ".svg";
}

/// An extension that we do not know, or none, promises nothing about the content.
bool names_another_format(const Output& output) {
    constexpr std::string_view formats =
        ".png .jpg .jpeg .jfif .jpe .jp2 .jxl .gif .bmp .tga .tif .tiff .webp .avif .heic .heif .hdr .exr "
        ".ppm .pgm .pbm .pnm .pam .pfm .psd .ico .dds .ktx .ktx2 .qoi .svg .svgz .eps .ps .pdf "
        ".mp4 .m4v .mov .mkv .webm .avi .mpg .mpeg .wmv .flv .ogv .y4m .mp3 .wav "
        ".json .csv .tsv .xml .html .htm .yaml .yml .toml .md .xls .xlsx .doc .docx .zip .gz .xz .zst .tar "
        ".cl .clcpp .h .hpp .c .cpp .glsl .frag .py .spv ";
    const std::string extension = extension_of(output.file);
    return extension != output.extension &&
           (is_listed(extension, formats) || (!is_text(output) && is_listed(extension, ".txt .log ")));
}

/// Also for files that do not exist yet.
bool same_place(const fs::path& a, const fs::path& b) {
    const fs::path left = link_target("." / a);
    const fs::path right = link_target("." / b);
    return same_file(a, b) ||
           (left.filename() == right.filename() && same_file(left.parent_path(), right.parent_path()));
}

bool is_discarded(const fs::path& file) {
    return same_file(file, null_device());
}

bool goes_to_stdout(const fs::path& file) {
    return file == "-" || (same_file(file, stdout) && !is_discarded(file));
}

bool goes_to_stderr(const fs::path& file) {
    if (same_file(null_device(), stderr)) return false;
    return file == "-" ? same_file(stdout, stderr) : same_file(file, stderr);
}

/// The name under which `file` was read, if it was.
std::optional<fs::path> as_input(const fs::path& file) {
    for (const fs::path& input : input_files()) {
        if (std::error_code ignored; same_file(file, input) && is_regular_file(input, ignored)) return input;
    }
    return std::nullopt;
}

void check_output(const Output& output) {
    const auto refuse = [&](const std::string& why) {
        throw Error(Fault::bad_input, fmt::format("{} '{}' {}", output.option, output.file.string(), why));
    };
    if (is_discarded(output.file)) return;
    const bool to_stdout = goes_to_stdout(output.file);
    if (const auto input = to_stdout ? std::nullopt : as_input(output.file))
        refuse(fmt::format("is also an input, '{}'; choose another name", input->string()));
    for (const Output& other : declared_outputs) {
        if (other.option == output.option) break;  // The frames of a recording, of which there are many.
        if (to_stdout ? goes_to_stdout(other.file) : other.file != "-" && same_place(output.file, other.file))
            refuse(fmt::format("is also the output of {}; give each its own file", other.option));
    }
    if (names_another_format(output))
        refuse(fmt::format("has the extension of another format; name it {}", output.extension));
    if (!goes_to_stderr(output.file)) {
        if (!to_stdout) check_writable(output.file);
    } else if (!is_text(output)) {
        refuse("would be mixed with the messages on stderr; send it to a file or pipe of its own");
    }
}

void write_result(const fs::path& file, std::string_view bytes) {
    std::error_code cause;
    if (file == stdout_name) {
        cause = taken_stdout != nullptr ? write_stream(taken_stdout, bytes)
                                        : std::make_error_code(std::errc::bad_file_descriptor);
    } else if (goes_to_stderr(file)) {
        cause = write_stream(stderr, bytes);  // Opening it anew would overwrite what was printed.
    } else if (as_input(file)) {
        const fs::path other = save_new_file(fs::path(file).replace_extension(), extension_of(file), bytes);
        throw Error(Fault::failed, fmt::format("'{}' has become an input, so the result is in '{}' instead",
                                               file.string(), other.string()));
    } else {
        write_file(file, bytes);
    }
    if (cause) throw unwritable(file == "-" ? "stdout" : file, cause);
}

}  // namespace

void declare_files(const std::vector<fs::path>& inputs, const std::vector<Output>& outputs) {
    for (const fs::path& input : inputs) note_input(input);
    for (std::error_code ignored; const fs::path& input : input_files()) {
        if (!same_file(input, stdout) || !is_regular_file(input, ignored)) continue;
        throw Error(Fault::bad_input, fmt::format("stdout is also an input, '{}'", input.string()));
    }
    for (const Output& output : outputs) {
        if (output.file.empty()) continue;
        check_output(output);
        declared_outputs.push_back(output);
        if (goes_to_stdout(output.file)) stdout_name = output.file;
    }
    // Drivers, and printf in a kernel, write to stdout too.
    if (!stdout_name.empty()) taken_stdout = take_stdout();
}

bool save_result(const fs::path& file, const std::function<std::string()>& content) {
    if (file.empty()) return false;
    try {
        write_result(file, content());
        return true;
    } catch (const Error& error) {
        lose_result(error.what());
    } catch (const std::exception& error) {
        lose_result(fmt::format("cannot write '{}': {}", file.string(), error.what()));
    }
    return false;
}

fs::path save_new_file(const fs::path& stem, std::string_view extension, std::string_view bytes) {
    const auto numbered = [&](int number) {
        return fs::path(stem) += fmt::format("-{:03}{}", number, extension);
    };
    const Draft draft(fs::path(stem) += fmt::format("-NNN{}", extension), bytes);
    for (int number = 1;; ++number) {
        const auto is_promised = [&](const Output& output) {
            return same_place(output.file, numbered(number));
        };
        if (std::ranges::none_of(declared_outputs, is_promised) && draft.take_name(numbered(number)))
            return numbered(number);
    }
}

void lose_result(std::string_view why) {
    result_was_lost = true;
    say("{}", why);
}

int exit_status(int status) {
    // Once a result has taken stdout, what was printed there were only messages.
    if (const std::error_code cause = stdout_failure(); cause && stdout_name.empty())
        lose_result("cannot write to stdout: " + cause.message());
    return status == 0 && result_was_lost ? static_cast<int>(Fault::failed) : status;
}

std::string extension_of(const fs::path& file) {
    std::string extension = file.extension().string();
    for (char& letter : extension)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

}  // namespace clgl
