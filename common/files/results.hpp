// The results of a command. None replaces an input or another result, and none is lost in silence.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace clgl {

struct Output {
    std::string_view option;     ///< That names it, for messages.
    std::filesystem::path file;  ///< "-" is stdout. Empty if it was not asked for.
    std::string extension;       ///< Of its format, such as ".png".
};

/// Call it once, before any work. Throws Fault::bad_input where an output cannot be written, has the
/// extension of another format, or is an input or another output under any name. Whatever `read_file`
/// reads is an input too. An output that goes to stdout gets it alone: all else then goes to stderr.
void declare_files(const std::vector<std::filesystem::path>& inputs, const std::vector<Output>& outputs);

/// Writes what `content` returns to a declared output, if that was asked for. It does not throw: a failure
/// is a lost result. True if it was written. Any thread may call it.
bool save_result(const std::filesystem::path& file, const std::function<std::string()>& content);

/// Writes to the first of STEM-001.EXT, STEM-002.EXT... that is free, even if other programs do the same
/// at that moment. Returns the name, or throws. Any thread may call it.
std::filesystem::path save_new_file(const std::filesystem::path& stem, std::string_view extension,
                                    std::string_view bytes);

/// Says why a result is missing. The exit status will be 1.
void lose_result(std::string_view why);

/// `status`, or 1 in the place of 0 if a result was lost or stdout failed.
int exit_status(int status);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

}  // namespace clgl
