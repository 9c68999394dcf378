// Machines that a test cannot stand up, described by what the probes would see on them.
#include <gmock/gmock.h>

#include "findings.hpp"

namespace clgl::doctor {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Pairing pairing_with(const char* gl, const char* status, bool drives_gl) {
    return {.gl = gl, .drives_gl = drives_gl, .routes = {{"texture", status}, {"copy", "host-copy"}}};
}

Report machine_with(const Device& device) {
    return {.gl = {{"GLX", "Iris Xe"}, {"EGL", "Iris Xe"}},
            .drivers = {{.source = "gpu.icd", .library = "gpu.so", .platforms = {{.devices = {device}}}}}};
}

Finding finding_in(Report& report, const std::string& id) {
    diagnose(report);
    const auto found = std::ranges::find(report.findings, id, &Finding::id);
    return found != report.findings.end() ? *found : Finding{};
}

TEST(Diagnosis, NamesTheWindowSystemOnWhichTheDriverShares) {
    Report report = machine_with(
        {.type = "gpu",
         .extensions = {"cl_khr_gl_event"},
         .pairings = {pairing_with("GLX", "native", true), pairing_with("EGL", "emulated", true)}});
    const Finding finding = finding_in(report, "one-window-system");
    EXPECT_THAT(finding.remedy, HasSubstr("GLX"));
    EXPECT_THAT(finding.scope, testing::ElementsAre(testing::Key("EGL")));
    EXPECT_THAT(printout(report), HasSubstr("does not list cl_khr_gl_sharing"));
    EXPECT_EQ(report.status, 0);
}

TEST(Diagnosis, NamesBothGpusOfAHybridLaptop) {
    Report report = machine_with(
        {.name = "GeForce", .type = "gpu", .pairings = {pairing_with("GLX", "emulated", false)}});
    const Finding finding = finding_in(report, "other-gpu");
    EXPECT_EQ(finding.subject, "GeForce");
    EXPECT_THAT(finding.text, HasSubstr("Iris Xe"));
    EXPECT_THAT(finding.remedy, AllOf(HasSubstr("DRI_PRIME"), HasSubstr("__NV_PRIME_RENDER_OFFLOAD")));
}

TEST(Diagnosis, SeesDriversThatFailOnlyTogetherEvenBesideAStaleIcdFile) {
    Report report = machine_with({.pairings = {pairing_with("EGL", "native", true)}});
    report.drivers.push_back(
        {.source = "stale.icd", .library = "gone.so", .failure = {Trouble::error, "no such file"}});
    report.automatic.failure = {Trouble::crash, "two copies of LLVM"};
    EXPECT_EQ(finding_in(report, "drivers-conflict").text, "two copies of LLVM");
    EXPECT_EQ(report.status, 1);
}

TEST(Diagnosis, AnEmptyIcdFileExplainsAHangButNoCrash) {
    for (const Trouble trouble : {Trouble::hang, Trouble::crash}) {
        Report report = machine_with({.pairings = {pairing_with("EGL", "native", true)}});
        report.drivers.push_back({.source = "empty.icd", .failure = {Trouble::error, "the file is empty"}});
        report.automatic.failure = {trouble, "while listing"};
        EXPECT_EQ(finding_in(report, "drivers-conflict").text,
                  trouble == Trouble::hang ? "" : "while listing");
    }
}

TEST(Diagnosis, ACorruptedFormatIsAProblem) {
    Pairing pairing = pairing_with("EGL", "native", true);
    pairing.formats = {{"RGBA8", "shares"}, {"R16F", "corrupted"}, {"RG8", "refused"}};
    Report report = machine_with({.pairings = {pairing}});
    EXPECT_THAT(finding_in(report, "texture-corrupted").text, testing::EndsWith(": R16F"));
    EXPECT_THAT(printout(report), HasSubstr("RGBA8; CORRUPTED: R16F; refused: RG8"));
    EXPECT_EQ(report.status, 1);
}

}  // namespace
}  // namespace clgl::doctor
