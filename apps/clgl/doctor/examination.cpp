// The order of the examination: each part on its own, then every device with every GL system.
#include <clgl/error.hpp>
#include <clgl/session.hpp>
#include <set>
#include <utility>

#include "console.hpp"
#include "loader.hpp"
#include "probes.hpp"
#include "system.hpp"

namespace clgl::doctor {
namespace {

/// Only those that steer a driver, because the report is made to be published.
Environment steering_variables() {
    Environment set;
    for (const char* name :
         {"CUDA_VISIBLE_DEVICES", "DISPLAY", "DRI_PRIME", "LD_PRELOAD", "LIBGL_ALWAYS_SOFTWARE",
          "OCL_ICD_FILENAMES", "OCL_ICD_VENDORS", "OPENCL_LAYERS", "OPENCL_VENDOR_PATH", "POCL_CACHE_DIR",
          "POCL_DEVICES", "RUSTICL_ENABLE", "WAYLAND_DISPLAY", "__EGL_VENDOR_LIBRARY_FILENAMES",
          "__GLX_VENDOR_LIBRARY_NAME", "__NV_PRIME_RENDER_OFFLOAD"}) {
        if (!variable(name).empty()) set[name] = variable(name);
    }
    return set;
}

/// Leaves `value` as it is if the probe did not get that far.
template <typename Value>
void take(const Outcome& outcome, const char* key, Value& value) {
    if (outcome.facts.contains(key)) outcome.facts.at(key).get_to(value);
}

void examine_parts(Report& report, const Options& options) {
    std::vector<Probe> probes;
    std::set<std::string> paths;
    for (Driver& driver : report.drivers) {
        if (driver.failure) continue;
        probes.push_back(
            {only_driver(driver.library), Job::driver, driver.library, [&](const Outcome& outcome) {
                 take(outcome, "path", driver.path);
                 driver.duplicate = !driver.path.empty() && !paths.insert(driver.path).second;
                 if (driver.duplicate) return;
                 take(outcome, "platforms", driver.platforms);
                 driver.failure = outcome.failure;
             }});
    }
    for (Layer& layer : report.layers) {
        probes.push_back({{}, Job::layer, layer.library, [&](const Outcome& outcome) {
                              layer.failure = outcome.failure;
                          }});
    }
    for (const NamedWindowSystem& system : window_systems()) report.gl.push_back({system.name});
    for (GlSystem& gl : report.gl) {
        probes.push_back({{}, Job::gl, gl.name, [&](const Outcome& outcome) {
                              take(outcome, "gl", gl);
                              if (outcome.failure) gl.failure = outcome.failure;
                          }});
    }
    probes.push_back({{}, Job::level_zero, {}, [&](const Outcome& outcome) {
                          take(outcome, "drivers", report.level_zero.drivers);
                          report.level_zero.failure = outcome.failure;
                      }});
    run_probes(probes, options);
}

/// If the child dies, the strategy that it was trying takes the blame, and the rest go into `retries`.
Probe trial_probe(const Environment& environment, const Trial& trial, Pairing& pairing,
                  std::vector<Probe>& retries) {
    const auto collect = [=, &pairing, &retries](const Outcome& outcome) {
        take(outcome, "drives_gl", pairing.drives_gl);
        take(outcome, "defects", pairing.defects);
        take(outcome, "padded_rows", pairing.padded_rows);
        take(outcome, "targets", pairing.targets);
        take(outcome, "formats", pairing.formats);
        for (auto name = trial.strategies.begin(); name != trial.strategies.end(); ++name) {
            StrategyResult& result = *std::ranges::find(pairing.routes, *name, &StrategyResult::strategy);
            take(outcome, name->c_str(), result);
            if (outcome.facts.contains(*name)) continue;
            result.failure = outcome.failure;
            if (!outcome.facts.contains("drives_gl")) continue;  // It died before any strategy.
            Trial rest = trial;
            rest.strategies.assign(name + 1, trial.strategies.end());
            if (!rest.strategies.empty()) retries.push_back(trial_probe(environment, rest, pairing, retries));
            return;
        }
        if (outcome.failure && outcome.facts.contains("drives_gl")) pairing.failure = outcome.failure;
    };
    return {environment, Job::strategies, trial, collect};
}

/// Starting a driver can take a second, so there are just two children for each pairing: one for each
/// of the round trip's two kernels. `buffer` comes last in its child, as the likeliest to end it.
void add_trials(std::vector<Probe>& probes, const Driver& driver, Trial trial, Pairing& pairing) {
    for (const std::string& strategy : strategy_names()) {
        pairing.routes.push_back({strategy});
        if (strategy != "texture") trial.strategies.push_back(strategy);
    }
    std::stable_partition(trial.strategies.begin(), trial.strategies.end(),
                          [](const std::string& name) { return name != "buffer"; });
    probes.push_back(trial_probe(only_driver(driver.library), trial, pairing, probes));
    trial.strategies = {"texture"};
    probes.push_back(trial_probe(only_driver(driver.library), trial, pairing, probes));
}

/// A device's index among all the drivers is known only where they are loaded together.
void copy_selectors(const std::vector<Platform>& together, Report& report) {
    for (Driver& driver : report.drivers) {
        for (Platform& platform : driver.platforms) {
            const auto same = std::ranges::find_if(together, [&](const Platform& other) {
                return other.name == platform.name && other.version == platform.version;
            });
            if (driver.ignored || same == together.end()) continue;
            for (std::size_t i = 0; i < std::min(platform.devices.size(), same->devices.size()); ++i)
                platform.devices[i].selector = same->devices[i].selector;
        }
    }
}

Probe automatic_probe(Report& report) {
    return {{}, Job::automatic, {}, [&report](const Outcome& outcome) {
                copy_selectors(outcome.facts.value("platforms", std::vector<Platform>{}), report);
                take(outcome, "choice", report.automatic);
                report.automatic.failure = outcome.failure;
            }};
}

/// Why a run with all the drivers need not be tried: its failure is already known.
Failure known_failure(const Report& report) {
    for (const Driver& driver : report.drivers) {
        if (driver.failure.fatal() && !driver.ignored)
            return {driver.failure.kind, driver.library + " takes the process down with it"};
    }
    return {};
}

void examine_pairings(Report& report, const Options& options) {
    for_each_device(report.drivers, [&](const Driver& driver, Device& device) {
        device.selector.clear();
        for (const GlSystem& gl : report.gl) {
            if (!gl.renderer.empty() && !driver.ignored) device.pairings.push_back({gl.name});
        }
    });
    std::vector<Probe> probes;
    report.automatic.failure = known_failure(report);
    if (!report.automatic.failure) probes.push_back(automatic_probe(report));
    for (Driver& driver : report.drivers) {
        for (std::size_t platform = 0; platform < driver.platforms.size(); ++platform) {
            std::vector<Device>& devices = driver.platforms[platform].devices;
            for (std::size_t device = 0; device < devices.size(); ++device) {
                for (Pairing& pairing : devices[device].pairings)
                    add_trials(probes, driver, {platform, device, pairing.gl}, pairing);
            }
        }
    }
    while (!probes.empty()) run_probes(std::exchange(probes, {}), options);
}

void suit_remedies_to_system(Report& report) {
    const auto suit = [](const std::string& id, std::string& remedy) {
        if (const std::string_view own = system_remedy(id); !own.empty()) remedy = own;
    };
    for (Finding& finding : report.findings) suit(finding.id, finding.remedy);
    for_each_device(report.drivers, [&](const Driver&, Device& device) {
        for (Pairing& pairing : device.pairings) {
            for (StrategyResult& result : pairing.routes) suit(result.cause, result.remedy);
        }
    });
}

}  // namespace

int run(const Options& options) {
    Report report{.version = CLGL_VERSION, .system = describe_system(), .environment = steering_variables()};
    inspect_loader(report, options);
    examine_parts(report, options);
    examine_pairings(report, options);
    diagnose(report);
    suit_remedies_to_system(report);
    put_out(options.json ? Json(report).dump(2, ' ', false, Json::error_handler_t::replace) + '\n'
                         : printout(report));
    return report.status;
}

}  // namespace clgl::doctor
