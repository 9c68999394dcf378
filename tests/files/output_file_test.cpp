#include "output_file.hpp"

#include <sys/resource.h>

#include <csignal>

#include "samples.hpp"

namespace clgl::test {
namespace fs = std::filesystem;

class OutputFiles : public InFolder {
protected:
    [[nodiscard]] auto file_count() const { return std::distance(fs::directory_iterator(folder.path()), {}); }
};

TEST_F(OutputFiles, CheckingChangesNothing) {
    check_writable(folder / "new.png");
    check_writable(file("old.png", "kept"));
    EXPECT_EQ(file_count(), 1);
    EXPECT_EQ(read_text(folder / "old.png"), "kept");
}

TEST_F(OutputFiles, CheckingNamesTheCause) {
    const auto refused = [](const std::string& path) { return refusal([&] { check_writable(path); }); };
    EXPECT_THAT(refused(folder / "none/a.png"),
                AllOf(HasSubstr("none/a.png"), HasSubstr("folder does not exist")));
    EXPECT_THAT(refused(folder.path()), HasSubstr("Is a directory"));
    EXPECT_THAT(refused(file("plain", "") + "/a.png"), HasSubstr("Not a directory"));
    EXPECT_THAT(refused(folder / std::string(300, 'n')), HasSubstr("too long"));
    EXPECT_THAT(refused(""), HasSubstr("empty name"));
    fs::create_symlink("loop", folder / "loop");
    EXPECT_THAT(refused(folder / "loop"), HasSubstr("symbolic links"));
}

TEST_F(OutputFiles, LinksAndPermissionsSurvive) {
    fs::create_symlink("target", folder / "link");
    write_file(folder / "link", "first");
    fs::permissions(folder / "target", fs::perms::owner_all);
    write_file(folder / "link", "second");
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_text(folder / "target"), "second");
    EXPECT_EQ(fs::status(folder / "target").permissions(), fs::perms::owner_all);
    EXPECT_EQ(file_count(), 2);
}

TEST_F(OutputFiles, AWriteThatRunsOutOfRoomKeepsTheOldFile) {
    const std::string report = file("report.json", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100'000, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    EXPECT_THROW(write_file(report, std::string(200'000, 'x')), Error);
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_EQ(read_text(report), "old");
    EXPECT_EQ(file_count(), 1);
}

}  // namespace clgl::test
