// Turns what was seen into findings, each with its remedy.
#include <fmt/format.h>

#include <algorithm>
#include <clgl/error.hpp>

#include "causes.hpp"
#include "findings.hpp"

namespace clgl::doctor {
namespace {

bool lists(const Device& device, std::string_view extension) {
    return std::ranges::find(device.extensions, extension) != device.extensions.end();
}

bool shares_natively(const Pairing& pairing) {
    return std::ranges::any_of(pairing.routes, [](const StrategyResult& result) {
        return result.status == "native" && (result.strategy == "texture" || result.strategy == "buffer");
    });
}

std::string kind_name(const Failure& failure) {
    return Json(failure.kind);
}

/// A remedy, and for a hang the way to make sure that it is one.
std::string with_doubt(const Failure& failure, const std::string& remedy) {
    return failure.kind == Trouble::hang ? remedy + " If it may only be slow, raise --timeout." : remedy;
}

Finding finding_for(const std::string& cause, const std::string& subject, const std::string& text) {
    const Advice advice = advice_for(cause);
    return {cause, advice.problem, subject, text, std::string(advice.remedy)};
}

class Diagnosis {
public:
    explicit Diagnosis(Report& report) : report_(report) {}

    void check_loader() {
        for (const auto& [name, why] : report_.loader.ignored) {
            add({"variable-ignored", name == "OCL_ICD_VENDORS", name, "it is set, but " + why,
                 name == "OPENCL_LAYERS"
                     ? "Put a loader with layers (ocl-icd 2.3, or Khronos's) first on LD_LIBRARY_PATH. "
                       "clgl's "
                       "own layer needs none: use `clgl exec`."
                     : "Name each driver in an .icd file, and set OCL_ICD_VENDORS to their folder, ending in "
                       "a slash."});
        }
        for (const Layer& layer : report_.layers) {
            if (!layer.failure) continue;
            add({"layer-broken", true, layer.library, layer.failure.reason,
                 "Give its full path in OPENCL_LAYERS, or take it out. No loader reports this."});
        }
        if (const Failure& failure = report_.level_zero.failure) {
            add({"level-zero-" + kind_name(failure), true, "Level Zero", failure.reason,
                 with_doubt(failure, "Reinstall its driver. OpenCL and GL do not need it.")});
        }
    }

    void check_gl(const GlSystem& gl) {
        if (gl.failure.kind == Trouble::absent) {
            add({"no-display", false, gl.name, gl.failure.reason,
                 "Use --headless. To try GLX, run this on a desktop or under `xvfb-run -a`."});
        } else if (gl.failure) {
            add({"gl-" + kind_name(gl.failure), true, gl.name, gl.failure.reason,
                 with_doubt(gl.failure,
                            "Install or repair the GL driver, or choose the other system with --gl.")});
        }
    }

    void check_driver(const Driver& driver) {
        if (driver.duplicate) return;
        const Failure& failure = driver.failure;
        const bool has_device =
            std::ranges::any_of(driver.platforms, [](const Platform& one) { return !one.devices.empty(); });
        const auto unwritable = std::ranges::find_if(
            driver.platforms, [](const Platform& one) { return !one.cache_problem.empty(); });
        if (unwritable != driver.platforms.end()) {
            add(finding_for("cache-unwritable", driver.source, unwritable->cache_problem));
            cache_is_unwritable_ = true;
        } else if (failure.fatal()) {
            add({"driver-" + kind_name(failure), true, driver.source, failure.reason,
                 with_doubt(failure,
                            fmt::format("Every OpenCL program that loads it does the same. Reinstall or "
                                        "remove it, or set OCL_ICD_VENDORS to a folder of the others{}.",
                                        report_.layers.empty() ? "" : "; also try without OPENCL_LAYERS"))});
        } else if (failure && has_stray_characters(driver.library)) {
            add({"icd-malformed", true, driver.source,
                 "a byte-order mark, space or line ending is taken as part of the library's name",
                 "Save the file as one plain line, with a Unix line ending."});
        } else if (failure) {
            add({driver.path.empty() ? "driver-not-loaded" : "driver-error", true, driver.source,
                 failure.reason,
                 "Reinstall the driver, or put its folder on LD_LIBRARY_PATH. If it is gone for good, remove "
                 "this entry; loaders skip it in silence."});
        } else if (!has_device) {
            add({"no-device", false, driver.source, "the driver loads, but finds no device",
                 "If its hardware is here, check the kernel module and your access to /dev/dri, /dev/kfd or "
                 "/dev/nvidia* (groups render and video). Mesa's rusticl also needs RUSTICL_ENABLE."});
        }
    }

    void check_device(Device& device) {
        for (Pairing& pairing : device.pairings) {
            for (const DriverDefect& defect : pairing.defects) {
                Finding finding = finding_for("known-defect", device.name, defect.text);
                finding.problem = defect.crashes;
                add(finding, pairing.gl);
            }
            for (StrategyResult& result : pairing.routes) check_strategy(device, pairing, result);
            check_textures(device, pairing);
            check_sharing(device, pairing);
            check_hardware(device, pairing);
        }
    }

    /// Call it last.
    void conclude() {
        bool has_device = false;
        for_each_device(report_.drivers, [&](const Driver&, const Device&) { has_device = true; });

        if (!has_device && !cache_is_unwritable_) {
            add({"no-driver", true, "OpenCL", "no driver offers a device",
                 "Install your GPU's driver, or PoCL for the CPU (Debian: pocl-opencl-icd). The loader looks "
                 "in " +
                     (report_.environment.contains("OCL_ICD_VENDORS") ? "OCL_ICD_VENDORS"
                                                                      : report_.loader.folder) +
                     "."});
        }
        const Failure& failure = report_.automatic.failure;
        // Given an empty ICD file, Khronos's loader hangs. Whatever else a loader cannot load, it skips, so
        // that explains no failure.
        const bool hung_on_empty_file =
            failure.kind == Trouble::hang && std::ranges::count(report_.drivers, "", &Driver::library) > 0;
        const bool explained = !any_strategy_works_ || hung_on_empty_file ||
                               std::ranges::any_of(report_.findings, [](const Finding& one) {
                                   return one.problem && one.id != "driver-not-loaded" &&
                                          one.id != "icd-malformed" && one.id != "layer-broken";
                               });
        if (failure && !explained) {
            add({"drivers-conflict", true, "All drivers in one process", failure.reason,
                 "Each works alone. Set OCL_ICD_VENDORS to a folder with only the ICD file that you need."});
        }
        std::stable_partition(report_.findings.begin(), report_.findings.end(),
                              std::mem_fn(&Finding::problem));
        if (std::ranges::any_of(report_.findings, &Finding::problem))
            report_.status = static_cast<int>(Fault::failed);
        if (!any_strategy_works_) report_.status = static_cast<int>(Fault::unsupported);
    }

private:
    static bool has_stray_characters(const std::string& name) {
        return name.starts_with("\xEF\xBB\xBF") || name.starts_with(' ') || name.ends_with(' ') ||
               name.find_first_of("\r\n\t") != std::string::npos;
    }

    /// The same finding on another GL system or strategy only widens the scope of the first.
    void add(const Finding& finding, const std::string& gl = "", const std::string& strategy = "") {
        auto& findings = report_.findings;
        auto same = std::ranges::find_if(findings, [&](const Finding& other) {
            return other.id == finding.id && other.subject == finding.subject && other.text == finding.text;
        });
        if (same == findings.end()) same = findings.insert(same, finding);
        if (gl.empty()) return;
        auto& strategies = same->scope[gl];
        if (!strategy.empty() && std::ranges::count(strategies, strategy) == 0)
            strategies.push_back(strategy);
    }

    void check_strategy(const Device& device, const Pairing& pairing, StrategyResult& result) {
        const Failure& failure = result.failure;
        any_strategy_works_ |= !failure;
        if (!failure) return;
        Finding finding =
            finding_for(result.cause.empty() ? "strategy-error" : result.cause, device.name, failure.reason);
        if (failure.fatal()) {
            finding = {
                "strategy-" + kind_name(failure), true, device.name, failure.reason,
                with_doubt(failure, "No program can recover from this, nor can `auto`: update the driver.")};
        }
        const auto working =
            std::ranges::find_if(pairing.routes, [](const StrategyResult& other) { return !other.failure; });
        if (finding.problem && working != pairing.routes.end())
            finding.remedy += fmt::format(" Meanwhile, --strategy {} works.", working->strategy);
        result.remedy = finding.remedy;
        result.cause = finding.id;
        // That one is the driver's finding, not each strategy's.
        if (finding.id != "cache-unwritable") add(finding, pairing.gl, result.strategy);
    }

    void check_textures(const Device& device, const Pairing& pairing) {
        if (pairing.failure) {
            add({"device-" + kind_name(pairing.failure), true, device.name, pairing.failure.reason,
                 with_doubt(pairing.failure, "Avoid that step in your programs, or update the driver.")},
                pairing.gl);
        }
        std::vector<std::string> corrupted;
        for (const auto* list : {&pairing.targets, &pairing.formats}) {
            for (const Shareable& one : *list) {
                if (one.result == "corrupted") corrupted.push_back(one.name);
            }
        }
        if (!corrupted.empty()) {
            add({"texture-corrupted", true, device.name,
                 fmt::format("these textures share without an error, but with wrong pixels: {}",
                             fmt::join(corrupted, " ")),
                 "Use other targets and formats, or update the driver."},
                pairing.gl);
        }
        if (pairing.padded_rows) {
            add({"padded-rows", false, device.name, "the rows of a mapped image are padded",
                 "In your own code, step by the pitch that clEnqueueMapImage returns, not by the width."});
        }
    }

    void check_sharing(const Device& device, const Pairing& pairing) {
        const auto note = [&](const char* id, const char* text, const std::string& remedy) {
            add({id, false, device.name, text, remedy}, pairing.gl);
        };
        if (shares_natively(pairing) && !lists(device, "cl_khr_gl_event")) {
            note("no-gl-event", "without cl_khr_gl_event, acquire and release do not wait for GL",
                 "In your own code, call glFinish before the acquire, and wait for the release.");
        }
        if (shares_natively(pairing) && !lists(device, "cl_khr_gl_sharing")) {
            note("sharing-unlisted", "the driver shares, but does not list cl_khr_gl_sharing",
                 "Run programs that insist on the name through `clgl exec`, which adds it.");
        }
        if (std::ranges::count(pairing.routes, "emulated", &StrategyResult::status) == 0) return;
        // Other findings give the reason.
        if (!pairing.defects.empty() || (on_other_gpu(device, pairing) && lists(device, "cl_khr_gl_sharing")))
            return;
        if (const auto native = std::ranges::find_if(device.pairings, shares_natively);
            native != device.pairings.end()) {
            note("one-window-system", "the driver refuses this GL context, so clgl's layer emulates sharing",
                 fmt::format("For the driver's own sharing, create the context with {}.", native->gl));
        } else if (lists(device, "cl_khr_gl_sharing") || lists(device, "cl_khr_gl_event")) {
            note("context-refused", "the driver refuses this GL context, so clgl's layer emulates sharing",
                 "It may share only on the other of GLX and EGL, or only with its own vendor's GL.");
        } else {
            note("emulated", "the driver has no cl_khr_gl_sharing, so clgl's layer emulates it",
                 "Other programs get the same through `clgl exec -- PROGRAM`.");
        }
    }

    [[nodiscard]] const GlSystem& gl_of(const Pairing& pairing) const {
        return *std::ranges::find(report_.gl, pairing.gl, &GlSystem::name);
    }

    [[nodiscard]] bool on_other_gpu(const Device& device, const Pairing& pairing) const {
        return device.type == "gpu" && !pairing.drives_gl && !gl_of(pairing).software;
    }

    void check_hardware(const Device& device, const Pairing& pairing) {
        if (device.type != "gpu") return;
        const GlSystem& gl = gl_of(pairing);
        if (gl.software) {
            add({"software-gl", false, device.name,
                 fmt::format("OpenCL runs on this GPU, but GL draws on the CPU, with {}", gl.renderer),
                 "Install the GPU's GL driver. Remote and virtual displays often have none: try --headless."},
                gl.name);
        } else if (on_other_gpu(device, pairing)) {
            add({"other-gpu", false, device.name,
                 fmt::format("GL runs on {}, and nothing shows that to be this GPU", gl.renderer),
                 std::string(advice_for("other-device").remedy)},
                gl.name);
        }
        if (!device.unified_memory && (gl.software || !shares_natively(pairing))) {
            add({"discrete-memory", false, device.name,
                 "it has memory of its own, so whatever goes through the host crosses the bus",
                 "Prefer a native `external`, `texture` or `buffer`. With `copy`, --frames-in-flight 2 hides "
                 "the transfer, for one frame of latency."});
        }
    }

    Report& report_;
    bool cache_is_unwritable_ = false;
    bool any_strategy_works_ = false;
};

}  // namespace

void diagnose(Report& report) {
    Diagnosis diagnosis(report);
    diagnosis.check_loader();
    for (const GlSystem& gl : report.gl) diagnosis.check_gl(gl);
    for (const Driver& driver : report.drivers) diagnosis.check_driver(driver);
    for_each_device(report.drivers, [&](const Driver&, Device& device) { diagnosis.check_device(device); });
    diagnosis.conclude();
}

}  // namespace clgl::doctor
