#include "os/process.hpp"

#include <future>

#include "samples.hpp"

namespace clgl::test {

TEST(ChildProcesses, TakeInputAndGiveOutputOfAnySize) {
    ChildProcess child({"sh", "-c", "cat; echo \"$0\" >&2; exit 3", "$HOME; *"});
    const std::string text(3'000'000, 'x');
    EXPECT_TRUE(child.write(text));
    const ChildProcess::Result result = child.wait();
    EXPECT_EQ(result.status, 3);
    EXPECT_TRUE(result.out == text);
    EXPECT_EQ(result.err, "$HOME; *\n");
}

TEST(ChildProcesses, ThatStopReadingDoNotEndUs) {
    EXPECT_FALSE(ChildProcess({"true"}).write(std::string(3'000'000, 'x')));
}

TEST(ChildProcesses, CanBeKilledWhileAwaited) {
    ChildProcess child({"sleep", "100"});
    EXPECT_FALSE(child.wait_for(std::chrono::milliseconds(5)));
    auto waiting = std::async(std::launch::async, [&] { return child.wait(); });
    child.kill();
    EXPECT_EQ(waiting.get().status, 128 + 9);
}

TEST(ChildProcesses, MustExist) {
    EXPECT_TRUE(find_program("sh"));
    EXPECT_FALSE(find_program("no such program"));
    EXPECT_THROW(ChildProcess({"no such program"}), Error);
}

}  // namespace clgl::test
