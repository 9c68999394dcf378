#include "probes.hpp"

#include <fmt/core.h>

#include <clgl/clgl.hpp>
#include <sstream>

#include "causes.hpp"
#include "cl_devices.hpp"
#include "device_match.hpp"
#include "display.hpp"
#include "kernel_cache.hpp"
#include "known_defects.hpp"
#include "loader.hpp"
#include "sharing_layer_ext.hpp"
#include "system.hpp"

namespace clgl::doctor {
namespace {

/// The library's round trip is small, and some drivers fail only at a real size.
constexpr Size real_size{1920, 1080};

Device describe(const DeviceEntry& entry) {
    Device device{
        .name = entry.name,
        .type = std::string(device_type_name(entry.type)),
        .driver_version = entry.device.getInfo<CL_DRIVER_VERSION>(),
        .selector = fmt::format("--platform {} --device {}", entry.platform_index, entry.device_index)};
    cl_bool unified = CL_FALSE;
    clGetDeviceInfo(entry.device(), CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof unified, &unified, nullptr);
    device.unified_memory = unified == CL_TRUE;

    const bool layered = has_sharing_layer(entry.platform());
    std::string extensions;
    entry.device.getInfo(layered ? query_driver_extensions : CL_DEVICE_EXTENSIONS, &extensions);
    std::istringstream names(extensions);
    for (std::string name; names >> name;) {
        if (name.starts_with("cl_khr_gl_") || name == "cl_khr_external_memory_opaque_fd")
            device.extensions.push_back(name);
    }
    return device;
}

std::vector<Platform> list_platforms(const Channel& channel) {
    channel.step("listing platforms and devices");
    const std::vector<DeviceEntry> entries = list_devices();
    std::vector<Platform> platforms;
    for (cl_platform_id id : all_platforms()) {
        const cl::Platform handle(id);
        const std::string name = handle.getInfo<CL_PLATFORM_NAME>();
        platforms.push_back({name, handle.getInfo<CL_PLATFORM_VERSION>(), {}, try_kernel_cache(name).cause});
    }
    for (const DeviceEntry& entry : entries)
        platforms.at(entry.platform_index).devices.push_back(describe(entry));
    return platforms;
}

NamedWindowSystem window_system(const std::string& name) {
    const std::vector<NamedWindowSystem> all = window_systems();
    return *std::ranges::find(all, name, &NamedWindowSystem::name);
}

DisplayOptions hidden_display(const std::string& system) {
    return {.window = {.size = {1, 1}, .system = window_system(system).system}, .offscreen = true};
}

void hand_over_real_picture(const Channel& channel, const Gl& gl, Session& session) {
    channel.step("sharing a full-size picture");
    SharedPicture picture(session, real_size);
    static_cast<void>(picture.acquire());
    static_cast<void>(picture.texture());
    gl.Finish();
}

/// Leaves the session open if it could be made.
StrategyResult try_strategy(const Channel& channel, const Gl& gl, const SessionOptions& options,
                            std::optional<Session>& session) {
    StrategyResult result{.strategy = options.strategy};
    try {
        channel.step("making a round trip");
        hand_over_real_picture(channel, gl, session.emplace(options));
        result.status = options.strategy == "copy"     ? "host-copy"
                        : session->strategy().emulated ? "emulated"
                                                       : "native";
        return result;
    } catch (const Unavailable& error) {
        result.failure = {Trouble::error, error.cause()};
        result.cause = cause_of(error, options.strategy);
    } catch (const std::exception& error) {
        result.failure = {Trouble::error, error.what()};
        result.cause = session ? "size-limit" : "strategy-error";
    }
    if (session) {
        result.failure.reason = fmt::format("small pictures work, but at {}x{} {}", real_size.width,
                                            real_size.height, result.failure.reason);
    }
    return result;
}

std::vector<DriverDefect> list_defects(cl_device_id device, WindowSystem system) {
    icd::use_loader();
    std::vector<DriverDefect> defects;
    for (const KnownDefect& known : known_defects(device, system)) {
        defects.push_back({std::string(known.text), std::string(known.source),
                           known.defect == Defect::sharing_crashes || known.defect == Defect::buffers_crash});
    }
    return defects;
}

void probe_driver(const Channel& channel, const std::string& library) {
    channel.step("loading the library");
    const Failure unloadable =
        attempt([&] { channel.send("path", load_library(library, "clGetExtensionFunctionAddress")); });
    // The loader has the last word, since it may have a search path of its own.
    const std::vector<Platform> platforms = list_platforms(channel);
    if (unloadable && platforms.empty()) throw Error(Fault::failed, unloadable.reason);
    channel.send("platforms", platforms);
}

void probe_gl(const Channel& channel, const std::string& system) {
    channel.step("connecting to the display");
    if (const std::string problem = window_system(system).needs_display ? display_problem() : "";
        !problem.empty()) {
        channel.send("gl", GlSystem{.name = system, .failure = {Trouble::absent, problem}});
        return;
    }
    channel.step("creating a GL context");
    DisplayOptions options = hidden_display(system);
    options.for_opencl = false;
    const Display display(options);
    const Gl& gl = display.gl();
    channel.send("gl", GlSystem{system, gl.renderer(), gl.text(GL_VERSION), gl.is_software()});
}

void probe_automatic(const Channel& channel) {
    channel.send("platforms", list_platforms(channel));
    channel.step("creating a GL context");
    const Display display({{{1, 1}}, !display_problem().empty()});
    channel.step("making a round trip");
    Session session;
    hand_over_real_picture(channel, display.gl(), session);
    channel.send("choice", Choice{std::string(display.gl().binding().name), session.device().name,
                                  std::string(session.strategy().name)});
}

void probe_strategies(const Channel& channel, const Trial& trial) {
    SessionOptions options{.platform = std::to_string(trial.platform),
                           .device = std::to_string(trial.device)};
    channel.step("creating a GL context");
    DisplayOptions wanted = hidden_display(trial.gl);
    wanted.platform = options.platform;
    wanted.device = options.device;
    const Display display(wanted);
    channel.step("asking about the GL context");
    const DeviceInfo device = rank_devices(options.platform, options.device).front();
    channel.send("defects", list_defects(device.id, display.gl().binding().system));
    channel.send("drives_gl", device.drives_gl);

    for (const std::string& strategy : trial.strategies) {
        options.strategy = strategy;
        std::optional<Session> session;
        const StrategyResult result = try_strategy(channel, display.gl(), options, session);
        const bool survey = strategy == "texture" && session;
        if (!survey) session.reset();  // A crash in here is still this strategy's.
        channel.send(strategy, result);
        if (survey) probe_textures(channel, display.gl(), *session);
        channel.step("cleaning up");
    }
}

}  // namespace

void do_job(const Channel& channel, Job job, const Json& argument) {
    switch (job) {
        case Job::loader: return channel.send("name", ask_loader_name());
        case Job::layer:
            channel.step("loading the library");
            load_library(argument, "clGetLayerInfo");
            return;
        case Job::driver: return probe_driver(channel, argument);
        case Job::gl: return probe_gl(channel, argument);
        case Job::level_zero:
            channel.step("listing devices");
            return channel.send("drivers", list_level_zero().drivers);
        case Job::automatic: return probe_automatic(channel);
        case Job::strategies: return probe_strategies(channel, argument);
    }
}

}  // namespace clgl::doctor
