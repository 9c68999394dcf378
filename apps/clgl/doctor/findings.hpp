// All that the doctor learns. The members' names are the JSON keys, between processes and for the user.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace clgl::doctor {

using Json = nlohmann::json;

enum class Trouble {
    none,
    absent,  ///< It is not there to be tried.
    error,
    crash,
    exit,
    hang,
};
NLOHMANN_JSON_SERIALIZE_ENUM(Trouble, {{Trouble::none, "none"},
                                       {Trouble::absent, "absent"},
                                       {Trouble::error, "error"},
                                       {Trouble::crash, "crash"},
                                       {Trouble::exit, "exit"},
                                       {Trouble::hang, "hang"}})

struct Failure {
    Trouble kind = Trouble::none;
    std::string reason;

    explicit operator bool() const { return kind != Trouble::none; }
    /// It would end or stall a program, which gets no chance to fall back.
    [[nodiscard]] bool fatal() const { return kind >= Trouble::crash; }
};

inline void to_json(Json& json, const Failure& failure) {
    json = failure ? Json{{"kind", failure.kind}, {"reason", failure.reason}} : Json();
}

inline void from_json(const Json& json, Failure& failure) {
    failure = json.is_null() ? Failure{} : Failure{json.at("kind"), json.at("reason")};
}

struct Loader {
    std::string name;
    std::string path;
    bool layers = false;
    /// Where it looks for ICD files unless told otherwise.
    std::string folder;
    /// The variables that are set, but have no effect on this loader, and why.
    std::map<std::string, std::string> ignored;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Loader, name, path, layers, folder, ignored)

struct Layer {
    std::string library;
    Failure failure;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Layer, library, failure)

struct GlSystem {
    std::string name;  ///< "GLX" or "EGL".
    std::string renderer;
    std::string version;
    bool software = false;
    Failure failure;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GlSystem, name, renderer, version, software, failure)

struct StrategyResult {
    std::string strategy;
    std::string status = "unavailable";  ///< Or "native", "emulated" or "host-copy".
    Failure failure;
    /// The id of the finding that explains an error.
    std::string cause;
    std::string remedy;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StrategyResult, strategy, status, failure, cause, remedy)

/// A texture target or format.
struct Shareable {
    std::string name;
    /// "shares", "accepted" (only a kernel could read its pixels), "refused" or "corrupted".
    std::string result;
    std::string reason;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shareable, name, result, reason)

/// What this version of the driver is known to do wrong.
struct DriverDefect {
    std::string text;
    std::string source;
    /// It ends programs that use the driver's sharing as specified.
    bool crashes = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DriverDefect, text, source, crashes)

/// One device with one GL system.
struct Pairing {
    std::string gl;
    bool drives_gl = false;
    std::vector<StrategyResult> routes;
    std::vector<Shareable> targets;
    std::vector<Shareable> formats;
    /// The rows of a mapped image are further apart than their length.
    bool padded_rows = false;
    /// What went wrong outside a strategy: among the targets and formats, or on the way out.
    Failure failure;
    std::vector<DriverDefect> defects;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Pairing, gl, drives_gl, routes, targets, formats, padded_rows, failure,
                                   defects)

struct Device {
    std::string name;
    std::string type;
    std::string driver_version;
    bool unified_memory = false;
    /// Those that bear on sharing, as the driver itself lists them.
    std::vector<std::string> extensions;
    /// The options that pick it; empty if programs do not see it.
    std::string selector;
    std::vector<Pairing> pairings;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Device, name, type, driver_version, unified_memory, extensions, selector,
                                   pairings)

struct Platform {
    std::string name;
    std::string version;
    std::vector<Device> devices;
    /// Why the driver cannot write to the folder in which it compiles; empty if it can.
    std::string cache_problem;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Platform, name, version, devices, cache_problem)

struct Driver {
    /// The ICD file or the variable that names it.
    std::string source;
    std::string library;
    /// Where the library was found; empty if it did not load.
    std::string path;
    /// The loader does not read `source`.
    bool ignored = false;
    /// An earlier driver is the same library.
    bool duplicate = false;
    Failure failure;
    std::vector<Platform> platforms;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Driver, source, library, path, ignored, duplicate, failure, platforms)

struct LevelZero {
    /// The names of the devices, by driver.
    std::map<std::string, std::vector<std::string>> drivers;
    Failure failure;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LevelZero, drivers, failure)

/// What `clgl` picks by itself, with all the drivers in one process.
struct Choice {
    std::string gl;
    std::string device;
    std::string strategy;
    Failure failure;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Choice, gl, device, strategy, failure)

struct Finding {
    std::string id;
    /// Something is broken. Otherwise it is merely worth knowing.
    bool problem = false;
    std::string subject;
    std::string text;
    std::string remedy;
    /// The GL systems, and the strategies on each, that it applies to.
    std::map<std::string, std::vector<std::string>> scope;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, id, problem, subject, text, remedy, scope)

struct Report {
    std::string version;
    std::string system;
    /// The variables that steer OpenCL and GL, where set.
    std::map<std::string, std::string> environment;
    Loader loader;
    std::vector<Layer> layers;
    std::vector<GlSystem> gl;
    std::vector<Driver> drivers;
    LevelZero level_zero;
    Choice automatic;
    std::vector<Finding> findings;
    int status = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Report, version, system, environment, loader, layers, gl, drivers,
                                   level_zero, automatic, findings, status)

/// Calls `visit(driver, device)` for every device of every platform.
template <typename Drivers, typename Visit>
void for_each_device(Drivers& drivers, Visit visit) {
    for (auto& driver : drivers) {
        for (auto& platform : driver.platforms) {
            for (auto& device : platform.devices) visit(driver, device);
        }
    }
}

/// Fills in the findings, the remedies and the status.
void diagnose(Report& report);

/// The report for people.
std::string printout(const Report& report);

}  // namespace clgl::doctor
