// `clgl check`: climbs the bring-up ladder on one device.
#include <fmt/core.h>

#include "backends.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "ladder.hpp"
#include "picture_file.hpp"
#include "results.hpp"

namespace clgl {
namespace {

struct CheckRequest {
    std::string api = "opencl";
    std::string hal_file;
    std::string screenshot;
    bringup::Climb climb;
};

/// An option that the back end would ignore is refused, so that a pass means what the user thinks.
void refuse_idle_options(const std::string& api, const hal::Options& options) {
    if (api != "level-zero" && (options.validate || options.trace)) {
        throw Error(Fault::bad_input, "--validate and --trace need --api level-zero");
    }
    if (api == "host" && !(options.platform.empty() && options.device.empty())) {
        throw Error(Fault::bad_input, "--api host has no --platform or --device to choose");
    }
}

int run_check(const CheckRequest& request, bool own_backend) {
    bringup::Climb climb = request.climb;
    if (!own_backend) refuse_idle_options(request.api, climb.options);
    declare_files({request.hal_file}, {{"--screenshot", request.screenshot, ".png"}});
    if (!request.screenshot.empty()) {
        climb.on_picture = [&](Size size, std::span<const std::uint8_t> rgba) {
            save_result(request.screenshot, [&] { return encode_png({size, {rgba.begin(), rgba.end()}}); });
        };
    }
    climb.on_passed = [](std::string_view step, const bringup::Measurement& result) {
        print_out("ok  {:<20} {:9.3f} ms  {}\n", step, result.milliseconds, result.detail);
    };
    bringup::climb_ladder(
        own_backend ? bringup::backend_from_file(request.hal_file) : bringup::backend_for_api(request.api),
        climb);
    print_out("All steps passed.\n");
    return 0;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> level_zero_devices() {
    std::vector<std::pair<std::string, std::string>> found;
    for (const auto& device : bringup::list_level_zero_devices())
        found.emplace_back(device.driver, device.name);
    return found;
}

Action define_check(CLI::App& command) {
    auto request = std::make_shared<CheckRequest>();
    hal::Options& options = request->climb.options;
    CLI::Option* api = command.add_option("--api", request->api, "The back end")
                           ->transform(CLI::IsMember({"opencl", "host", "level-zero"}, CLI::ignore_case))
                           ->capture_default_str();
    const CLI::Option* own = command.add_option("--hal", request->hal_file, "Your own back end")
                                 ->type_name("FILE.so")
                                 ->excludes(api);
    command
        .add_option("--platform", options.platform, "The OpenCL platform, or the Level Zero driver's index")
        ->type_name("INDEX|NAME");
    command.add_option("--device", options.device, "The device; also cpu, gpu or accelerator")
        ->type_name("INDEX|NAME");
    command.add_flag("--validate", options.validate, "Turn on Level Zero's validation layer");
    command.add_flag("--trace", options.trace, "Print each Level Zero call, through its tracing layer");
    command.add_option("--elements", request->climb.elements, "The length of the vectors to add")
        ->check(CLI::Range(1, 1 << 28))
        ->capture_default_str();
    command.add_option("--screenshot", request->screenshot, "Save the blur's picture")->type_name("FILE.png");
    return [request, own] { return run_check(*request, own->count() > 0); };
}

}  // namespace clgl
