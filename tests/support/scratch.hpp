// Files for a test, in a folder that is cleaned up afterwards.
#pragma once

#include <filesystem>
#include <string>

namespace clgl::test {

std::string read_text(const std::filesystem::path& file);
void write_text(const std::filesystem::path& file, const std::string& text);

class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::string operator/(const std::string& name) const { return (path_ / name).generic_string(); }

private:
    std::filesystem::path path_;
};

}  // namespace clgl::test
