// The benchmark's bookkeeping. Speeds are not asserted.
#include <gmock/gmock.h>

#include "analysis.hpp"
#include "fault_environment.hpp"
#include "render.hpp"

namespace clgl::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

TEST(Bench, VerifiesEveryRowAndWritesItsFiles) {
    const ScratchFolder folder;
    const Outcome outcome =
        run_clgl({"bench", "--scene", "gradient", "--size", "333x77", "--frames", "7", "--device", "cpu",
                  "--frames-in-flight", "3", "--json", folder / "b.json", "--chart", folder / "b.svg"});
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, ContainsRegex("use --strategy|too close to call"));
    EXPECT_THAT(outcome.out, ContainsRegex("like for like +[0-9.]+ ms +[0-9.]+x"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("p99")));

    const auto results = nlohmann::json::parse(read_text(folder / "b.json"));
    Words measured;
    const nlohmann::json* best_tutorial = nullptr;
    for (const auto& row : results.at("rows")) {
        measured.push_back(row.at("route"));
        EXPECT_EQ(row.at("frames"), 7);
        EXPECT_EQ(row.at("repeats_ms").size(), 5);
        EXPECT_EQ(row.at("verified"), row.at("kind") != "floor") << row;
        EXPECT_GT(row.at("frame_ms").at("p50"), 0) << row;
        EXPECT_GT(row.at("peak_memory_mib"), 0);
        // These strategies have room for three frames, but keep only two in flight.
        EXPECT_EQ(row.at("latency_frames"), row.at("kind") == "strategy" ? 2 : 1) << row;
        if (row.at("kind") != "tutorial" || row.at("device") != results["rows"][0]["device"]) continue;
        if (best_tutorial == nullptr || row["frame_ms"]["p50"] < (*best_tutorial)["frame_ms"]["p50"])
            best_tutorial = &row;
    }
    EXPECT_THAT(measured,
                testing::IsSupersetOf({"texture", "buffer", "copy", "tutorial-texture", "tutorial-event",
                                       "tutorial-pbo", "tutorial-map", "textbook", "like for like",
                                       "wide kernel", "no triangle", "kernel-alone", "present-alone"}));
    ASSERT_NE(best_tutorial, nullptr);
    EXPECT_EQ(results["gains"][0]["from"], best_tutorial->at("route"));
    for (std::size_t i = 0;
         const char* step : {"like for like", "wide kernel", "no triangle", "frames in flight"})
        EXPECT_EQ(results["gains"][i++]["step"], step);
    EXPECT_THAT(
        read_text(folder / "b.svg"),
        testing::AllOf(testing::StartsWith("<svg"), HasSubstr(">textbook<"), HasSubstr(">like for like<")));
}

TEST(Bench, AWrongPictureFailsItsRow) {
    // It counts its runs in its input, so the last frame cannot be computed again.
    const ScratchFolder folder;
    write_text(folder / "count.cl", R"(
        float4 shade(int2 pixel, Frame frame, Input input) {
            if (pixel.x != 0 || pixel.y != 0) return 1.0f;
            return (++*(global uint*)input.rgba & 15) / 15.0f;
        })");
    const Outcome outcome = run_clgl({"bench", "--kernel", folder / "count.cl", "--size", "40x30", "--frames",
                                      "2", "--strategy", "copy", "--no-tutorials", "--no-floors"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, ContainsRegex("copy[a-z= ]+FAILED: 1 pixels of the last picture are wrong"));
}

TEST(Bench, EverySceneHasItsRowAndItsLowerBounds) {
    const Outcome outcome =
        run_clgl({"bench", "--size", "40x30", "--frames", "1", "--strategy", "copy", "--no-tutorials"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    for (const std::string scene : {"gradient", "life", "nbody", "volume", "hdr"})
        EXPECT_THAT(outcome.out,
                    ContainsRegex(scene + " at 40x30[^\n]*\n([^\n]+\n)+ +present-alone +[0-9.]+ ms"));
}

/// The last frames of a run start no new one, so they take less time and copy less.
TEST(Bench, AShortRunCountsOnlyWholeFrames) {
    const auto bytes_copied = [](const char* frames_in_flight) {
        const ScratchFolder folder;
        run_clgl({"bench", "--scene", "hdr", "--size", "40x30", "--frames", "3", "--strategy", "copy",
                  "--no-floors", "--frames-in-flight", frames_in_flight, "--json", folder / "b.json"});
        return nlohmann::json::parse(read_text(folder / "b.json")).at("rows").at(0).at("bytes_copied");
    };
    EXPECT_EQ(bytes_copied("2"), bytes_copied("1"));
}

TEST(Bench, TutorialLoopsLeaveBrokenSharingAlone) {
    const Outcome outcome = run_clgl(
        {"bench", "--scene", "gradient", "--size", "40x30", "--frames", "1", "--no-floors", "--details"},
        fault_environment("scramble"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, ContainsRegex("buffer +FAILED: "));
    EXPECT_THAT(outcome.out, ContainsRegex("tutorial-pbo +unavailable: "));
    EXPECT_THAT(outcome.out, ContainsRegex("textbook .* ms .* MB .* MiB"));
    EXPECT_THAT(outcome.out, HasSubstr("use --strategy copy"));
}

std::string advice_for(const std::vector<double>& copy, const std::vector<double>& buffer) {
    const std::array groups{BenchGroup{
        .device = "D",
        .rows = {{.variant = {.kind = Variant::Kind::strategy, .name = "copy", .automatic = true},
                  .repeats_ms = copy},
                 {.variant = {.kind = Variant::Kind::strategy, .name = "buffer"}, .repeats_ms = buffer}}}};
    return recommendation(groups);
}

TEST(Bench, RecommendsOnlyWhatExceedsTheNoise) {
    EXPECT_THAT(advice_for({1, 1.02, 0.98, 1, 1}, {2, 2, 2, 2.04, 1.96}),
                HasSubstr("use --strategy copy, as auto does: it is 2.00x"));
    // A machine that slows down for both still tells them apart.
    EXPECT_THAT(advice_for({1.2, 2.4, 3.6, 2.4, 1.2}, {1, 2, 3, 2, 1}), HasSubstr("use --strategy buffer:"));
    // 20% slower by the median, but ahead in two repeats.
    EXPECT_THAT(advice_for({1, 1, 1, 1, 1}, {1.2, 0.8, 1.5, 0.9, 1.3}), HasSubstr("too close to call"));
    // Steady, but only 1% apart.
    EXPECT_THAT(advice_for({1, 1, 1, 1, 1}, {1.01, 1.01, 1.01, 1.01, 1.01}), HasSubstr("too close to call"));
}

}  // namespace
}  // namespace clgl::test
