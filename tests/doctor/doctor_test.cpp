// Runs `clgl doctor` on this machine's drivers, and on broken ones.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "fault_environment.hpp"

namespace clgl::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Ids = std::set<std::string>;

/// The report of a run without a display, unless `environment` names one.
Json examine(Words environment, const char* timeout = "3") {
    environment.insert(environment.begin(), {"-uDISPLAY", "-uWAYLAND_DISPLAY"});
    const Outcome outcome = run_clgl({"doctor", "--json", "--timeout", timeout}, environment);
    Json report = Json::parse(outcome.out);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(report.at("status"), outcome.status);
    for (const Json& finding : report.at("findings")) EXPECT_NE(finding.at("remedy"), "") << finding;
    return report;
}

/// Null if there is none.
Json entry(const Json& list, const char* key, const std::string& value) {
    const auto found =
        std::find_if(list.begin(), list.end(), [&](const Json& one) { return one.at(key) == value; });
    return found != list.end() ? *found : Json();
}

std::string text_of(const Json& report, const std::string& id) {
    const Json finding = entry(report.at("findings"), "id", id);
    return finding.is_null() ? "there is no " + id + " in " + report.at("findings").dump()
                             : finding.value("text", "");
}

Ids problems(const Json& report) {
    Ids ids;
    for (const Json& finding : report.at("findings")) {
        if (finding.at("problem")) ids.insert(finding.value("id", ""));
    }
    return ids;
}

std::string status_of(const Json& pairing, const char* strategy) {
    return entry(pairing.at("routes"), "strategy", strategy).at("status");
}

/// A folder of ICD files of its own, so that the machine's other drivers play no part.
class Doctor : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(pocl)) GTEST_SKIP() << "it needs PoCL, as " << pocl;
    }

    [[nodiscard]] Words seeing_folder(Words more = {}) const {
        more.insert(more.begin(), {"-uOCL_ICD_FILENAMES", "OCL_ICD_VENDORS=" + vendors / ""});
        return more;
    }
    void add_pocl() const { write_text(vendors / "pocl.icd", read_text(pocl)); }
    void add_bad_driver() const { write_text(vendors / "bad.icd", built("lib/tests/bad-driver.so") + '\n'); }
    [[nodiscard]] Json pocl_pairings(const Json& report) const {
        return entry(report.at("drivers"), "source", vendors / "pocl.icd")
            .at("/platforms/0/devices/0/pairings"_json_pointer);
    }

    const std::string pocl = "/etc/OpenCL/vendors/pocl.icd";
    const std::string no_gl = "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null";
    ScratchFolder vendors;
};

TEST_F(Doctor, ProvesEveryStrategyOnBothWindowSystems) {
    add_pocl();
    const VirtualDisplay display;
    const Json report = examine(
        seeing_folder({"DISPLAY=" + display.name(), "OPENCL_LAYERS=" + built("lib/libclgl_layer.so")}));
    if (!report.at("loader").at("layers")) GTEST_SKIP() << "the loader has no layers";
    EXPECT_THAT(problems(report), IsEmpty());
    EXPECT_EQ(report.at("status"), 0);
    EXPECT_EQ(report.at("automatic").at("strategy"), "copy");
    for (const char* gl : {"GLX", "EGL"}) {
        const Json pairing = entry(pocl_pairings(report), "gl", gl);
        EXPECT_EQ(status_of(pairing, "external"), "unavailable");
        EXPECT_EQ(status_of(pairing, "texture"), "emulated");
        EXPECT_EQ(status_of(pairing, "buffer"), "emulated");
        EXPECT_EQ(status_of(pairing, "copy"), "host-copy");
        for (const char* target : {"2D", "3D", "cube-face", "1D-array", "buffer", "renderbuffer"})
            EXPECT_EQ(entry(pairing.at("targets"), "name", target).at("result"), "shares") << target;
        EXPECT_EQ(entry(pairing.at("targets"), "name", "multisample").at("result"), "refused");
        EXPECT_EQ(entry(pairing.at("formats"), "name", "RGBA16F").at("result"), "shares");
        EXPECT_EQ(entry(pairing.at("formats"), "name", "DEPTH32F").at("result"),
                  "refused");  // PoCL has none.
    }
}

struct FaultCase {
    const char* fault;
    const char* id;
    const char* words;
    bool texture_works;
    bool buffer_works;
};

void PrintTo(const FaultCase& tried, std::ostream* out) {
    *out << tried.fault;
}

class DoctorOnFault : public Doctor, public testing::WithParamInterface<FaultCase> {};

TEST_P(DoctorOnFault, NamesItAndNothingElse) {
    const FaultCase& expected = GetParam();
    add_pocl();
    const Json report = examine(seeing_folder(fault_environment(expected.fault)),
                                expected.id == std::string("strategy-hang") ? "1" : "3");
    if (!report.at("loader").at("layers")) GTEST_SKIP() << "the loader has no layers";

    const bool harmless = expected.texture_works && expected.buffer_works;
    EXPECT_THAT(text_of(report, expected.id), testing::ContainsRegex(expected.words));
    EXPECT_EQ(problems(report), harmless ? Ids{} : Ids{expected.id});
    EXPECT_EQ(report.at("status"), harmless ? 0 : 1);
    for (const char* note : {"padded-rows", "no-gl-event", "discrete-memory"})
        EXPECT_EQ(!entry(report.at("findings"), "id", note).is_null(), std::string(note) == expected.id)
            << note;
    const Json pairing = pocl_pairings(report).at(0);
    EXPECT_EQ(status_of(pairing, "texture"), expected.texture_works ? "native" : "unavailable");
    EXPECT_EQ(status_of(pairing, "buffer"), expected.buffer_works ? "native" : "unavailable");
    EXPECT_EQ(status_of(pairing, "copy"), "host-copy");
}

INSTANTIATE_TEST_SUITE_P(
    Layer, DoctorOnFault,
    testing::Values(
        FaultCase{"refuse-sharing", "sharing-refused", "^clCreateContext .*GL context$", false, false},
        FaultCase{"error-9999", "undocumented-error", "^clEnqueueAcquireGLObjects .*-9999", false, false},
        FaultCase{"no-textures", "textures-refused", "^clCreateFromGLTexture", false, true},
        FaultCase{"no-buffers", "buffers-refused", "^clCreateFromGLBuffer", true, false},
        FaultCase{"scramble", "wrong-pixels", "pixels came back wrong", false, false},
        FaultCase{"padded-pitch", "padded-rows", "^the rows", true, true},
        FaultCase{"out-of-memory", "size-limit", "1920x1080 .*CL_OUT_OF_RESOURCES", false, false},
        FaultCase{"no-gl-event", "no-gl-event", "^without cl_khr_gl_event", true, true},
        FaultCase{"discrete", "discrete-memory", "memory of its own", true, true},
        FaultCase{"crash", "strategy-crash", "^crashed .* round trip", false, false},
        FaultCase{"exit", "strategy-exit", "status 2", false, false},
        FaultCase{"hang", "strategy-hang", "^hung .idle", false, false}));

TEST_F(Doctor, NamesTheWindowSystemThatADriverRefuses) {
    add_pocl();
    const VirtualDisplay display;
    Words environment = fault_environment("egl-only");
    environment.push_back("DISPLAY=" + display.name());
    const Json report = examine(seeing_folder(environment));
    if (!report.at("loader").at("layers")) GTEST_SKIP() << "the loader has no layers";
    EXPECT_THAT(text_of(report, "context-refused"), HasSubstr("on GLX, clGetGLContextInfoKHR failed"));
    EXPECT_EQ(status_of(entry(pocl_pairings(report), "gl", "EGL"), "texture"), "native");
    EXPECT_EQ(status_of(entry(pocl_pairings(report), "gl", "GLX"), "texture"), "unavailable");
}

TEST_F(Doctor, ADriverThatDiesHidesNoOther) {
    add_pocl();
    add_bad_driver();
    for (const auto& [act, moment] : {std::pair<std::string, std::string>{"crash", "loading"},
                                      {"crash", "listing"},
                                      {"crash", "exiting"},
                                      {"exit", "listing"},
                                      {"hang", "loading"}}) {
        SCOPED_TRACE(act + '-' + moment);
        const Json report =
            examine(seeing_folder({"CLGL_BAD_DRIVER=" + act + '-' + moment}), act == "hang" ? "1" : "3");
        EXPECT_EQ(problems(report), Ids{"driver-" + act});
        EXPECT_THAT(text_of(report, "driver-" + act),
                    AllOf(HasSubstr("while " + moment), HasSubstr("giving up")));
        EXPECT_EQ(report.at("findings").at(0).at("subject"), vendors / "bad.icd");
        EXPECT_EQ(status_of(pocl_pairings(report).at(0), "copy"), "host-copy");
        EXPECT_EQ(report.at("status"), 1);
    }
}

TEST_F(Doctor, TellsSlowWorkFromAHang) {
    add_bad_driver();
    const auto examine_vice = [&](const std::string& vice, const char* timeout) {
        return examine(seeing_folder({no_gl, "CLGL_BAD_DRIVER=" + vice}), timeout);
    };
    const Json slow = examine_vice("toil-loading", "0.4");
    EXPECT_THAT(problems(slow), Not(Contains("driver-hang")));
    EXPECT_EQ(text_of(slow, "no-device"), "the driver loads, but finds no device");
    EXPECT_THAT(text_of(examine_vice("hang-listing", "0.4"), "driver-hang"),
                HasSubstr("idle for 0.4 s) while listing"));
    EXPECT_THAT(text_of(examine_vice("spin-listing", "0.1"), "driver-hang"), HasSubstr("no result in 2 s"));
}

TEST_F(Doctor, ExplainsEachBrokenIcdFile) {
    add_pocl();
    write_text(vendors / "géne \"1\".icd", "/no/such/\xFF.so\n");
    write_text(vendors / "empty.icd", "");
    write_text(vendors / "other.icd", "libm.so.6\n");
    write_text(vendors / "windows.icd", built("lib/tests/bad-driver.so") + "\r\n");
    write_text(vendors / "second-pocl.icd", read_text(pocl));
    const Json report = examine(seeing_folder({"OPENCL_LAYERS=/no/such/layer.so"}));
    const auto about = [&](const char* file) {
        return entry(report.at("findings"), "subject", vendors / file);
    };
    EXPECT_THAT(about("géne \"1\".icd").value("text", ""),
                AllOf(HasSubstr("/no/such/"), HasSubstr("No such file")));
    EXPECT_EQ(about("empty.icd").at("text"), "the file is empty");
    EXPECT_EQ(about("other.icd").at("text"), "libm.so.6 has no clGetExtensionFunctionAddress");
    EXPECT_EQ(about("windows.icd").at("id"), "icd-malformed");
    EXPECT_EQ(entry(report.at("drivers"), "source", vendors / "second-pocl.icd").at("duplicate"), true);
    EXPECT_EQ(problems(report), (Ids{"driver-not-loaded", "icd-malformed", "layer-broken"}));
    EXPECT_EQ(status_of(pocl_pairings(report).at(0), "copy"), "host-copy");
    EXPECT_EQ(report.at("status"), 1);
}

TEST_F(Doctor, SaysThatADriverIsIgnoredJustWhenTheLoaderIgnoresIt) {
    add_bad_driver();
    const std::string library = built("lib/tests/bad-driver.so");
    for (const Words& environment :
         {Words{"-uOCL_ICD_FILENAMES", "OCL_ICD_VENDORS=" + vendors.path().string()},
          {"-uOCL_ICD_FILENAMES", "OCL_ICD_VENDORS=" + vendors / "bad.icd"},
          {"-uOCL_ICD_FILENAMES", "OCL_ICD_VENDORS=" + library},
          {"OCL_ICD_VENDORS=/dev/null", "OCL_ICD_FILENAMES=" + library}}) {
        SCOPED_TRACE(environment.back());
        // The loader itself is the reference: the driver ends a program that loads it.
        Words fatal = environment;
        fatal.emplace_back("CLGL_BAD_DRIVER=exit-loading");
        const bool loaded = run_clgl({"devices"}, fatal).err.find("giving up") != std::string::npos;

        Words quick = environment;
        quick.push_back(no_gl);
        const Json report = examine(quick);
        EXPECT_EQ(entry(report.at("drivers"), "library", library).at("ignored"), !loaded);
        const std::string name = environment.back().substr(0, environment.back().find('='));
        EXPECT_EQ(report.at("loader").at("ignored").contains(name), !loaded);
    }
}

TEST_F(Doctor, ListsDevicesWithoutAnyGl) {
    add_pocl();
    const Json report = examine(seeing_folder({no_gl}));
    EXPECT_EQ(problems(report), Ids{"gl-error"});
    EXPECT_EQ(report.at("/drivers/0/platforms/0/devices/0/selector"_json_pointer), "--platform 0 --device 0");
    EXPECT_EQ(report.at("status"), 3);
}

TEST_F(Doctor, SaysWhatToInstallWhereThereIsNothing) {
    const Outcome outcome = run_clgl({"doctor"}, seeing_folder({no_gl, "DISPLAY=", "WAYLAND_DISPLAY="}));
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("libOpenCL"), HasSubstr("no display"), HasSubstr("libegl-mesa0"),
                                   HasSubstr("pocl-opencl-icd"), HasSubstr("2 problems")));
}

TEST_F(Doctor, ListsLevelZeroDevices) {
    const std::string driver = built("lib/tests/ze-test-driver.so");
    if (!std::filesystem::exists(driver)) GTEST_SKIP() << "the Level Zero back end was not built";
    const Json report = examine(seeing_folder({no_gl, "ZE_ENABLE_ALT_DRIVERS=" + driver}));
    EXPECT_EQ(report.at("level_zero").at("drivers").size(), 1U);
    EXPECT_EQ(report.at("level_zero").at("failure"), nullptr);
}

}  // namespace
}  // namespace clgl::test
