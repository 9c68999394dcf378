#include <fmt/core.h>

#include "difference.hpp"
#include "picture_file.hpp"
#include "shell_fixture.hpp"

namespace clgl::test {

class Record : public InShell {
protected:
    /// The red of the `gradient` scene is the number of its frame.
    [[nodiscard]] int frame_in(const std::string& name) const { return load_picture(folder / name).rgba[0]; }
};

TEST_F(Record, WritesEveryFrameFromZero) {
    const Outcome outcome =
        shell("mkdir '5%d é'; $demo --frames 12 --record '5%d é/%%f%03d.PNG' --screenshot last.png");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    for (int frame = 0; frame < 12; ++frame)
        EXPECT_EQ(frame_in(fmt::format("5%d é/%f{:03}.PNG", frame)), frame);
    EXPECT_EQ(shell("ls -A 5* | wc -l").out, "12\n");
    EXPECT_EQ(text("5%d é/%f011.PNG"), text("last.png"));
}

TEST_F(Record, StreamsToStdout) {
    EXPECT_EQ(
        shell("$demo --frames 5 --record - >all && $demo --frames 5 --record %d.png && cat ?.png | cmp - all")
            .status,
        0);
}

TEST_F(Record, MakesAVideoWithEveryFrameAndTrueColours) {
    const Outcome outcome = shell(
        "clgl --headless --scene gradient --size 256x128 --frames 40 --record 'a:b %d.MP4' --screenshot "
        "last.png && "
        "ffmpeg -v error -i 'file:a:b %d.MP4' -sws_flags accurate_rnd+full_chroma_int -start_number 0 "
        "%d.png");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_FALSE(has("40.png"));
    EXPECT_NEAR(frame_in("20.png"), 20, 5);
    // With the wrong colour matrix, it is under 30 dB.
    EXPECT_GT(compare_pixels(load_picture(folder / "39.png"), load_picture(folder / "last.png")).psnr_db, 38);
    EXPECT_EQ(shell("clgl --headless --scene gradient --size 33x17 --frames 2 --record odd.mkv").status, 0);
}

TEST_F(Record, RefusesBeforeAnyWork) {
    save_png(folder / "f7.png", noise({2, 2}, 0));
    expect_failure(shell("$demo --record f%d.png --image f7.png"), 2, "also an input");
    expect_failure(shell("$demo --record f%d.png --screenshot ./f9.png"), 2,
                   "also the output of --screenshot");
    expect_failure(shell("$demo --record f%d.jpg"), 2, "another format");
    expect_failure(shell("$demo --record gone/f%d.png"), 2, "folder does not exist");
    expect_failure(shell("$demo --record gone/clip.mp4"), 2, "folder does not exist");
    expect_failure(shell("mkfifo pipe.mp4; $demo --record pipe.mp4"), 2, "needs a file");
    for (const std::string name : {"f.png", "f%d-%d.png", "f%s.png", "clip.gif", "f%"})
        expect_failure(shell("$demo --record " + name), 2, "one frame number");
    expect_failure(shell("PATH=$0 $demo --record clip.mp4"), 3, "apt install ffmpeg");
    EXPECT_FALSE(has("f0.png"));
}

TEST_F(Record, AFailingEncoderCostsNothingElse) {
    write_text(folder / "clip.mp4", "old");
    write_text(folder / "ffmpeg", "#!/bin/sh\necho no such codec >&2; exit 1\n");
    expect_failure(
        shell("chmod +x ffmpeg; PATH=.:$PATH $demo --frames 200 --record clip.mp4 --screenshot s.png"), 1,
        "no such codec");
    EXPECT_EQ(text("clip.mp4"), "old");
    EXPECT_EQ(frame_in("s.png"), 199);
    EXPECT_EQ(shell("ls -A | wc -l").out, "3\n");
}

}  // namespace clgl::test
