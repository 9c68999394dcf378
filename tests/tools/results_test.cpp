// No command loses a file or a result.
#include <thread>

#include "picture_file.hpp"
#include "results.hpp"
#include "shell_fixture.hpp"

namespace clgl::test {

class Results : public InShell {
protected:
    Results() {
        write_text(folder / "k.cl", kernel);
        save_png(folder / "p.png", noise({4, 4}, 0));
    }

    const std::string kernel =
        "#include \"lib/a\"\n"
        "float4 shade(int2 pixel, Frame frame, Input input) { printf(\"chatter\\n\"); return 1; }\n";
    const std::string header = file("lib/a", "#define NEXT \"b\"\n#include NEXT\n");
    const std::string inner_header = file("lib/b", "// kept\n");
};

TEST_F(Results, NeverReplaceAnInput) {
    const std::string picture = text("p.png");
    ASSERT_EQ(shell("ln k.cl hard; ln -s k.cl soft; echo '#include <b>' >uses_b.cl; echo >so").status, 0);
    for (const char* command :
         {"clgl --kernel k.cl --report k.cl", "clgl --kernel k.cl --trace lib/../hard",
          "clgl --kernel hard --screenshot soft", "clgl --kernel k.cl --report lib/a",
          "clgl --kernel k.cl --report lib/b", "clgl --kernel k.cl >>k.cl",
          "clgl --image p.png --screenshot $PWD/p.png", "clgl bench --kernel k.cl --json lib/b",
          "clgl bench --kernel k.cl --chart soft", "clgl compile k.cl -o lib/b",
          "clgl compile uses_b.cl --options '-I lib' -o lib/b", "clgl compare p.png p.png >>p.png",
          "clgl check --hal so --screenshot so"}) {
        SCOPED_TRACE(command);
        expect_failure(shell(command), 2, "is also an input");
    }
    EXPECT_EQ(text("k.cl"), kernel);
    EXPECT_EQ(text("lib/b"), "// kept\n");
    EXPECT_EQ(text("p.png"), picture);
}

TEST_F(Results, SpareAFileThatWasOpenedDuringTheRun) {
    const std::string picture = text("p.png");
    load_picture(folder / "p.png");  // As when it is dropped on the window.
    EXPECT_FALSE(save_result(folder / "p.png", [] { return "result"; }));
    EXPECT_EQ(text("p.png"), picture);
    EXPECT_EQ(text("p-001.png"), "result");
}

TEST_F(Results, NeverReplaceEachOther) {
    ASSERT_EQ(shell("ln -s new dangling; ln -s . here; echo >old; ln old hard").status, 0);
    for (const char* command :
         {"$demo --report new --trace here/new", "$demo --screenshot dangling --report new",
          "$demo --report old --trace hard", "$demo --report - --trace /dev/stdout | cat",
          "$demo --report - --trace out >out", "clgl bench --json new --chart ./new"}) {
        SCOPED_TRACE(command);
        expect_failure(shell(command), 2, "is also the output of");
    }
    EXPECT_FALSE(has("new"));
    expect_failure(shell("$demo --screenshot /dev/stderr"), 2, "mixed with the messages");
    EXPECT_EQ(shell("$demo --frames 1 --report /dev/null --trace /dev/null >/dev/null").status, 0);
}

TEST_F(Results, RefuseTheExtensionOfAnotherFormat) {
    for (const char* command :
         {"$demo --screenshot out.mp4", "$demo --screenshot OUT.JPG", "$demo --report r.csv",
          "clgl bench --chart c.png", "clgl compare p.png p.png --diff d.bmp",
          "clgl compile k.cl -o other.cl", "clgl check --screenshot s.gif"}) {
        SCOPED_TRACE(command);
        expect_failure(shell(command), 2, "extension of another format");
    }
    EXPECT_EQ(shell("$demo --screenshot A.PNG --report r.txt --trace trace.1").status, 0);
}

TEST_F(Results, AreAloneOnStdout) {
    const Outcome picture = shell("clgl --headless --size 2x1 --kernel k.cl --screenshot -");
    EXPECT_EQ(picture.out, encode_png({{2, 1}, std::vector<std::uint8_t>(8, 255)}));
    EXPECT_THAT(picture.err, AllOf(HasSubstr("chatter"), HasSubstr("frames: 1")));
    for (const char* command : {"clgl compare p.png p.png --diff /dev/fd/1 | cat >d.png",
                                "clgl compare p.png p.png --diff d.png >d.png"}) {
        EXPECT_EQ(shell(command).status, 0);
        EXPECT_EQ(text("d.png"), encode_png(load_picture(folder / "d.png")));
    }
}

TEST_F(Results, ThatAreLostGiveStatusOneAndSpareTheOthers) {
    expect_failure(shell("$demo --screenshot /dev/full --trace t.json"), 1, "No space left");
    EXPECT_TRUE(has("t.json"));
    expect_failure(shell("$demo --report /dev/full --screenshot s.png"), 1, "/dev/full");
    EXPECT_TRUE(has("s.png"));
    expect_failure(shell("clgl devices --json >/dev/full"), 1, "stdout");
    expect_failure(shell("clgl --help >&-"), 1, "stdout");
    // A pipe whose reader has gone.
    expect_failure(shell("exec 3> >(true); wait $!; clgl compare p.png p.png --diff d.png >&3"), 1,
                   "Broken pipe");
    EXPECT_TRUE(has("d.png"));
}

TEST_F(Results, DoNotNeedStdinOrStderr) {
    EXPECT_EQ(shell("$demo --screenshot a.png <&- 2>&-").status, 0);
    EXPECT_EQ(shell("$demo --screenshot b.png 2>/dev/full").status, 0);
    EXPECT_EQ(shell("$demo --screenshot c.png <&- >&- 2>&-").status, 1);
    EXPECT_EQ(shell("cmp a.png b.png && cmp a.png c.png").status, 0);
    EXPECT_EQ(shell("clgl --bogus 2>&-").status, 2);
}

TEST_F(Results, GetNewNamesEvenInARace) {
    write_text(folder / "shot-002.png", "the user's");
    std::vector<std::jthread> writers;
    writers.reserve(8);
    for (char letter = 'a'; letter < 'i'; ++letter)
        writers.emplace_back([this, letter] { save_new_file(folder / "shot", ".png", {&letter, 1}); });
    writers.clear();
    EXPECT_EQ(text("shot-002.png"), "the user's");
    EXPECT_EQ(shell("rm shot-002.png; cat shot-00?.png | fold -w1 | sort | tr -d '\\n'").out, "abcdefgh");

    EXPECT_EQ(shell("for i in 1 2 3; do clgl --scene gradient --size ${i}x1 & done; wait").status, 0);
    EXPECT_TRUE(has("clgl-003.png"));
}

TEST_F(Results, NeedSoundOptions) {
    for (const char* command :
         {"clgl bench --seconds nan", "clgl bench --seconds=-NaN", "clgl bench --seconds inf",
          "clgl doctor --timeout nan", "clgl doctor --timeout 1e999", "$demo --frames ''"}) {
        SCOPED_TRACE(command);
        expect_failure(shell(command), 2, "not a finite number");
    }
    expect_failure(shell("clgl --scene postprocess --set strength=nan"), 2, "strength");
    expect_failure(shell("$demo --screenshot ''"), 2, "empty");
    EXPECT_THAT(shell("clgl compare p.png p.png --tolerance 010").out, HasSubstr("tolerance 10"));
}

}  // namespace clgl::test
