// What the tests of files and tools share.
#pragma once

#include <gmock/gmock.h>

#include <clgl/error.hpp>
#include <random>

#include "pixels.hpp"
#include "process.hpp"

namespace clgl::test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A test with a folder of its own.
class InFolder : public testing::Test {
protected:
    /// Writes a file there, and returns its path.
    [[nodiscard]] std::string file(const std::string& name, const std::string& content) const {
        std::filesystem::create_directories(std::filesystem::path(folder / name).parent_path());
        write_text(folder / name, content);
        return folder / name;
    }

    ScratchFolder folder;
};

inline Pixels noise(Size size, unsigned seed) {
    std::mt19937 random(seed);
    Pixels pixels{size, std::vector<std::uint8_t>(size.pixels() * 4)};
    for (std::uint8_t& value : pixels.rgba) value = static_cast<std::uint8_t>(random());
    return pixels;
}

/// The message of the Fault::bad_input that `work` must throw.
inline std::string refusal(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        EXPECT_EQ(error.fault(), Fault::bad_input) << error.what();
        return error.what();
    }
    return "nothing was thrown";
}

/// A program must have exited with `status`, and said `text` on stderr.
inline void expect_failure(const Outcome& outcome, int status, const std::string& text) {
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(text));
}

}  // namespace clgl::test
