#include "probes.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <clgl/clgl.hpp>
#include <sstream>

#include "backends.hpp"
#include "cl_devices.hpp"
#include "display.hpp"
#include "loader.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl::doctor {
namespace {

/// The library's round trip is tiny, and some drivers fail only at a real size.
constexpr Size real_size{1920, 1080};

void* open_library(const Channel& channel, const std::string& name, const char* function) {
    channel.step("loading the library");
    void* library = dlopen(name.c_str(), RTLD_LAZY);
    if (library == nullptr) throw Error(Fault::failed, dlerror());
    if (dlsym(library, function) == nullptr)
        throw Error(Fault::failed, fmt::format("{} has no {}", name, function));
    return library;
}

Device describe(const DeviceEntry& entry) {
    Device device{
        .name = entry.name,
        .type = std::string(device_type_name(entry.type)),
        .driver_version = entry.device.getInfo<CL_DRIVER_VERSION>(),
        .selector = fmt::format("--platform {} --device {}", entry.platform_index, entry.device_index)};
    cl_bool unified = CL_FALSE;
    clGetDeviceInfo(entry.device(), CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof unified, &unified, nullptr);
    device.unified_memory = unified == CL_TRUE;

    const bool layered =
        lists_extension(entry.platform.getInfo<CL_PLATFORM_EXTENSIONS>(), sharing_layer_extension);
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
    std::vector<cl::Platform> handles;
    if (cl_uint count = 0; clGetPlatformIDs(0, nullptr, &count) == CL_SUCCESS && count > 0)
        cl::Platform::get(&handles);

    std::vector<Platform> platforms;
    platforms.reserve(handles.size());
    for (const cl::Platform& handle : handles)
        platforms.push_back({handle.getInfo<CL_PLATFORM_NAME>(), handle.getInfo<CL_PLATFORM_VERSION>()});
    for (const DeviceEntry& entry : entries)
        platforms.at(entry.platform_index).devices.push_back(describe(entry));
    return platforms;
}

Display open_gl(const Channel& channel, const std::string& system) {
    channel.step("creating a GL context");
    return Display({{{1, 1}, false, system == "GLX" ? WindowSystem::glx : WindowSystem::egl}, true});
}

void hand_over_real_picture(const Channel& channel, const Gl& gl, Session& session) {
    channel.step("sharing a full-size picture");
    const Failure failure = attempt([&] {
        SharedPicture picture(session, real_size);
        static_cast<void>(picture.acquire());
        static_cast<void>(picture.texture());
        gl.Finish();
    });
    if (failure) {
        throw Error(Fault::failed, fmt::format("small pictures work, but at {}x{} {}", real_size.width,
                                               real_size.height, failure.reason));
    }
}

/// Session says "strategy 'NAME' cannot be used on DEVICE: CAUSE. Strategy 'auto' picks...".
std::string bare_cause(const std::string& message, const std::string& device) {
    const std::size_t named = message.find(device + ": ");
    if (named == std::string::npos) return message;
    const std::string cause = message.substr(named + device.size() + 2);
    return cause.substr(0, cause.rfind(". Strategy 'auto'"));
}

}  // namespace

void probe_layer(const Channel& channel, const std::string& library) {
    open_library(channel, library, "clGetLayerInfo");
}

void probe_driver(const Channel& channel, const std::string& library) {
    const Failure unloadable = attempt([&] {
        channel.send("path", library_path(open_library(channel, library, "clGetExtensionFunctionAddress")));
    });
    // The loader has the last word, since it may have a search path of its own.
    const std::vector<Platform> platforms = list_platforms(channel);
    if (unloadable && platforms.empty()) throw Error(Fault::failed, unloadable.reason);
    channel.send("platforms", platforms);
}

void probe_gl(const Channel& channel, const std::string& system) {
    channel.step("connecting to the display");
    if (const std::string problem = system == "GLX" ? display_problem() : ""; !problem.empty()) {
        channel.send("gl", GlSystem{.name = system, .failure = {Trouble::absent, problem}});
        return;
    }
    const Display display = open_gl(channel, system);
    const Gl& gl = display.gl();
    channel.send("gl", GlSystem{system, gl.renderer(), gl.text(GL_VERSION), gl.is_software()});
}

void probe_level_zero(const Channel& channel) {
    channel.step("listing devices");
    LevelZero found;
    for (const auto& device : bringup::list_level_zero_devices())
        found.drivers[device.driver].push_back(fmt::format("{} ({})", device.name, device.type));
    channel.send("drivers", found.drivers);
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
    const Display display = open_gl(channel, trial.gl);
    SessionOptions options{.platform = std::to_string(trial.platform),
                           .device = std::to_string(trial.device)};
    channel.step("asking about the GL context");
    const DeviceInfo device = rank_devices(options.platform, options.device).front();
    channel.send("drives_gl", device.drives_gl);

    for (const std::string& strategy : trial.strategies) {
        options.strategy = strategy;
        Route route{.strategy = strategy};
        std::optional<Session> session;
        channel.step("making a round trip");
        route.failure = attempt([&] {
            hand_over_real_picture(channel, display.gl(), session.emplace(options));
            route.status = session->strategy().emulated ? "emulated" : "native";
        });
        route.failure.reason = bare_cause(route.failure.reason, device.name);
        const bool survey = strategy == "texture" && session;
        if (!survey) session.reset();  // A crash in here is still this strategy's.
        channel.send(strategy, route);
        if (survey) probe_textures(channel, display.gl(), *session);
        channel.step("cleaning up");
    }
}

}  // namespace clgl::doctor
