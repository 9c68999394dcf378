#include "samples.hpp"

namespace clgl::test {

TEST(Add, EverySumIsRightInBuffersAndImages) {
    const Outcome outcome = run({built("bin/add")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    for (const std::string kind : {"buffers", "images"}) {
        EXPECT_THAT(outcome.out,
                    testing::ContainsRegex(kind + ": +kernel [0-9.]+ ms, 1048576 of 1048576 sums right"));
    }
}

TEST(Add, BadArgumentsGetTheChoices) {
    expect_failure(run({built("bin/add"), "--device", "abacus"}), 2, "--platform 0 --device 0");
    expect_failure(run({built("bin/add"), "--device"}), 2, "usage");
}

}  // namespace clgl::test
