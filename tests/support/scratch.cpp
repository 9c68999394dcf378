#include "scratch.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace clgl::test {
namespace fs = std::filesystem;

std::string read_text(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

void write_text(const fs::path& file, const std::string& text) {
    std::ofstream(file, std::ios::binary) << text;
}

ScratchFolder::ScratchFolder() {
    do {
        path_ = fs::temp_directory_path() / ("clgl-test-" + std::to_string(std::random_device()()));
    } while (!fs::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace clgl::test
