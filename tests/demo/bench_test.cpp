// The benchmark's bookkeeping. Speeds are not asserted.
#include <gmock/gmock.h>

#include "fault_environment.hpp"
#include "render.hpp"

namespace clgl::test {
namespace {

TEST(Bench, VerifiesEveryRouteAndWritesItsFiles) {
    const ScratchFolder folder;
    const Outcome outcome = run_clgl({"bench", "--scene", "gradient", "--size", "333x77", "--frames", "7",
                                      "--json", folder / "b.json", "--chart", folder / "b.svg"});
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, testing::HasSubstr("use --strategy"));

    const auto results = nlohmann::json::parse(read_text(folder / "b.json"));
    Words measured;
    for (const auto& row : results.at("rows")) {
        measured.push_back(row.at("route"));
        EXPECT_EQ(row.at("frames"), 7);
        EXPECT_EQ(row.at("verified"), row.at("kind") != "floor") << row;
        EXPECT_GT(row.at("frame_ms").at("p50"), 0) << row;
        EXPECT_GT(row.at("peak_memory_mib"), 0);
    }
    EXPECT_THAT(measured,
                testing::IsSupersetOf({"texture", "buffer", "copy", "tutorial-texture", "tutorial-pbo",
                                       "tutorial-map", "textbook", "kernel-alone", "present-alone"}));
    EXPECT_THAT(read_text(folder / "b.svg"),
                testing::AllOf(testing::StartsWith("<svg"), testing::HasSubstr(">textbook<")));
}

TEST(Bench, AWrongPictureFailsItsRow) {
    const Outcome outcome =
        run_clgl({"bench", "--scene", "gradient", "--size", "333x77", "--frames", "2", "--no-floors"},
                 fault_environment("scramble"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out,
                testing::ContainsRegex("tutorial-pbo +FAILED: [0-9]+ pixels of the last picture are wrong"));
    EXPECT_THAT(outcome.out, testing::HasSubstr("use --strategy copy"));
}

}  // namespace
}  // namespace clgl::test
