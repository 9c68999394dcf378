// clgl devices: the platforms and devices, and what each can share with the GL context.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cl_devices.hpp"
#include "command_line.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "display.hpp"
#include "results.hpp"

namespace clgl {
namespace {

using Json = nlohmann::ordered_json;

struct DevicesOptions {
    bool json = false;
    bool headless = false;
    std::optional<WindowSystem> window_system;
};

/// Against the GL context that the demo would make. Without any GL, the devices are still listed.
std::vector<DeviceInfo> ask_against_gl(const DevicesOptions& options, Json& gl) {
    try {
        const Display display(
            {{{1, 1}, false, options.window_system}, options.headless || !display_problem().empty()});
        gl = {{"renderer", display.gl().renderer()}, {"window_system", display.gl().binding().name}};
        return rank_devices();
    } catch (const Error& error) {
        gl = {{"problem", error.what()}};
        return {};
    }
}

Json survey_devices(const DevicesOptions& options) {
    select_devices("", "");  // Says what to install if there are none.
    Json survey{{"gl", nullptr}, {"platforms", Json::array()}};
    const std::vector<DeviceInfo> ranked = ask_against_gl(options, survey["gl"]);

    Json& platforms = survey["platforms"];
    for (const DeviceEntry& entry : list_devices()) {
        if (entry.device_index == 0) {
            platforms.push_back({{"index", entry.platform_index},
                                 {"name", entry.platform_name},
                                 {"version", entry.platform.getInfo<CL_PLATFORM_VERSION>()}});
        }
        const auto found = std::ranges::find(ranked, entry.device(), &DeviceInfo::id);
        const DeviceInfo info =
            found != ranked.end() ? *found : DeviceInfo{.refusal = "there is no GL context"};
        platforms.back()["devices"].push_back({
            {"index", entry.device_index},
            {"name", entry.name},
            {"type", device_type_name(entry.type)},
            {"default", found != ranked.end() && found == ranked.begin()},
            {"current_for_gl_context", info.current},
            {"in_devices_for_gl_context", info.sharing != Sharing::none},
            {"sharing", std::array{"none", "emulated", "native"}[static_cast<std::size_t>(info.sharing)]},
            {"refusal", info.refusal},
            {"drives_gl", info.drives_gl},
            {"external_memory", has_extension(entry.device, "cl_khr_external_memory_opaque_fd")},
        });
    }
    survey["level_zero"] = Json::array();
    for (const auto& [driver, name] : level_zero_devices())
        survey["level_zero"].push_back({{"driver", driver}, {"name", name}});
    return survey;
}

void print_survey(const Json& survey) {
    const auto text = [](const Json& object, const char* key) { return object.value(key, ""); };
    const Json& gl = survey["gl"];
    print_out("OpenGL: {}\n", gl.contains("problem")
                                  ? text(gl, "problem")
                                  : fmt::format("{} ({})", text(gl, "renderer"), text(gl, "window_system")));
    for (const Json& platform : survey["platforms"]) {
        print_out("\nPlatform {}: {}\n  {}\n", platform.value("index", 0), text(platform, "name"),
                  text(platform, "version"));
        for (const Json& device : platform["devices"]) {
            const auto line_if = [&](const char* key, const char* line) {
                if (device.value(key, false)) print_out("    {}\n", line);
            };
            print_out("  Device {}: {} ({}){}\n", device.value("index", 0), text(device, "name"),
                      text(device, "type"), device.value("default", false) ? "  <- default" : "");
            print_out("    GL sharing: {}{}{}\n", text(device, "sharing"),
                      text(device, "refusal").empty() ? "" : ": ", text(device, "refusal"));
            line_if("current_for_gl_context", "the current device for the GL context");
            line_if("in_devices_for_gl_context", "among the devices for the GL context");
            line_if("drives_gl", "the hardware that runs GL");
            line_if("external_memory", "imports external memory");
        }
    }
    for (const Json& device : survey["level_zero"])
        print_out("\nLevel Zero: {} ({})\n", text(device, "name"), text(device, "driver"));
}

}  // namespace

Action define_devices(CLI::App& command) {
    const auto options = std::make_shared<DevicesOptions>();
    command.add_flag("--json", options->json, "For programs");
    command.add_flag("--headless", options->headless,
                     "Ask about a headless GL context, even if there is a display");
    add_window_system_option(command, options->window_system);
    return [options] {
        if (options->json) declare_files({}, {{"--json", "-", ".json"}});
        const Json survey = survey_devices(*options);
        if (options->json) {
            save_result("-",
                        [&] { return survey.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; });
        } else {
            print_survey(survey);
        }
        return 0;
    };
}

}  // namespace clgl
