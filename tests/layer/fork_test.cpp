// A forked child has none of the layer's threads, and must not wait for them as it exits.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "sharing_fixture.hpp"

namespace clgl::test {
namespace {

class Fork : public Sharing {
protected:
    /// Exit handlers run last to first, so a child runs the layer's and stops short of the drivers'. Mesa's
    /// would crash it, and NVIDIA's would leave its parent's GL hanging.
    void SetUp() override {
        std::ignore = list_devices();
        std::atexit([] {
            if (is_child_) _exit(0);
        });
        Sharing::SetUp();
    }

    bool child_exits() {
        // With a wait for each context's worker, this many would outlast the alarm on any machine.
        std::vector<cl::Context> contexts;
        std::generate_n(std::back_inserter(contexts), 6,
                        [&] { return cl::Context(device, properties().data()); });
        const pid_t child = fork();
        if (child == 0) {
            is_child_ = true;
            alarm(20);
            std::exit(1);
        }
        int result = -1;
        waitpid(child, &result, 0);
        return result == 0;
    }

private:
    static inline bool is_child_ = false;
};

TEST_F(Fork, AChildExitsAtOnce) {
    // That order of handlers needs a new process, in which the layer has not started yet.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(_exit(child_exits() ? 0 : 1), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace clgl::test
