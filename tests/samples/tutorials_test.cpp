// Keeps the tutorials true to the samples, and the samples' kernels true to each other.
#include <gtest/gtest.h>

#include <sstream>

#include "process.hpp"

namespace clgl::test {
namespace {

std::string sample_file(const std::string& sample, const std::string& name) {
    return read_text(std::filesystem::path(CLGL_APPS_FOLDER) / sample / name);
}

/// Without indentation, and with a newline at each end, so that only whole lines match.
std::string unindented(const std::string& text) {
    std::istringstream lines(text);
    std::string result = "\n";
    for (std::string line; std::getline(lines, line);)
        result += line.erase(0, line.find_first_not_of(' ')) + '\n';
    return result;
}

Words code_blocks(const std::string& markdown, const std::string& language) {
    const std::string fence = "```" + language + '\n';
    Words blocks;
    for (auto start = markdown.find(fence); start != std::string::npos; start = markdown.find(fence, start)) {
        start += fence.size();
        blocks.push_back(markdown.substr(start, markdown.find("```", start) - start));
    }
    return blocks;
}

TEST(Tutorials, QuoteTheSourceAsItIs) {
    for (const std::string sample : {"texture_share", "buffer_share", "copy_fallback"}) {
        for (const auto& [language, file] :
             {std::pair<std::string, std::string>{"cpp", sample + ".cpp"}, {"c", "aurora.cl"}}) {
            const std::string source = unindented(sample_file(sample, file));
            const Words blocks = code_blocks(sample_file(sample, "README.md"), language);
            EXPECT_FALSE(blocks.empty()) << sample << " quotes nothing from " << file;
            for (const std::string& block : blocks)
                EXPECT_TRUE(source.find(unindented(block)) != std::string::npos) << file << " lacks:\n"
                                                                                 << block;
        }
    }
}

TEST(Kernels, DifferOnlyInHowTheyWritePixels) {
    const std::string texture = sample_file("texture_share", "aurora.cl");
    const std::string scene = texture.substr(0, texture.find("// A work-item paints"));
    ASSERT_NE(scene.find("void shade("), std::string::npos);
    EXPECT_TRUE(sample_file("buffer_share", "aurora.cl").starts_with(scene));
    EXPECT_EQ(sample_file("buffer_share", "aurora.cl"), sample_file("copy_fallback", "aurora.cl"));
}

}  // namespace
}  // namespace clgl::test
