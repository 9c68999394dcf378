#include "picture_file.hpp"
#include "samples.hpp"

namespace clgl::test {

class CompareCommand : public InFolder {
protected:
    CompareCommand() {
        save_png(a, {{2, 1}, {10, 20, 30, 255, 80, 80, 80, 255}});
        save_png(b, {{2, 1}, {10, 25, 30, 255, 80, 80, 80, 255}});
    }

    const std::string a = folder / "a.png";
    const std::string b = folder / "b é.PNG";
};

TEST_F(CompareCommand, ReportsAndDrawsTheDifference) {
    const Outcome outcome = run_clgl({"compare", a, b, "--diff", folder / "diff.png"});
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    // 10 log10(255^2 / (5^2 / 6)) = 41.93
    EXPECT_THAT(outcome.out, AllOf(HasSubstr(" 5 of 255"), HasSubstr(" 1 of 2 "), HasSubstr(" 41.93 dB")));
    EXPECT_THAT(load_picture(folder / "diff.png").rgba,
                testing::ElementsAre(255, 5, 0, 255, 20, 20, 20, 255));
}

TEST_F(CompareCommand, TheToleranceIsInclusive) {
    EXPECT_EQ(run_clgl({"compare", a, a}).status, 0);
    EXPECT_EQ(run_clgl({"compare", a, b, "--tolerance", "5"}).status, 0);
    EXPECT_EQ(run_clgl({"compare", a, b, "--tolerance", "4"}).status, 1);
}

TEST_F(CompareCommand, SomePixelsMayDiffer) {
    EXPECT_EQ(run_clgl({"compare", a, b, "--max-differing", "1"}).status, 0);
    save_png(b, noise({2, 1}, 0));
    EXPECT_EQ(run_clgl({"compare", a, b, "--max-differing", "1"}).status, 1);
    EXPECT_EQ(run_clgl({"compare", a, b, "--max-differing", "2"}).status, 0);
    expect_failure(run_clgl({"compare", a, b, "--max-differing", "-1"}), 2, "--max-differing");
}

TEST_F(CompareCommand, DifferentSizesAreAMismatch) {
    save_png(b, noise({1, 2}, 0));
    expect_failure(run_clgl({"compare", a, b}), 1, "2x1 and 1x2");
}

TEST_F(CompareCommand, BadInputLosesNothing) {
    expect_failure(run_clgl({"compare", a, folder / "gone.png"}), 2, "gone.png");
    expect_failure(run_clgl({"compare", a, b, "--tolerance", "256"}), 2, "--tolerance");
    const std::string before = read_text(b);
    expect_failure(run_clgl({"compare", a, b, "--diff", b}), 2, "also an input");
    EXPECT_EQ(read_text(b), before);
}

}  // namespace clgl::test
