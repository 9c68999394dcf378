// The report as plain text, narrow enough for a bug report.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "findings.hpp"

namespace clgl::doctor {
namespace {

class Page {
public:
    /// A label in the margin, and words that wrap beside it.
    void entry(std::string_view label, const std::string& words) {
        std::string line = fmt::format("{:<{}}", label, margin - 1);
        std::istringstream stream(words);
        for (std::string word; stream >> word; line += ' ' + word) {
            if (line.size() > margin && line.size() + word.size() >= width)
                row(std::exchange(line, std::string(margin - 1, ' ')));
        }
        row(line);
    }

    void row(const std::string& line = "") { text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n'; }

    static constexpr std::size_t margin = 12;
    static constexpr std::size_t width = 100;
    std::string text;
};

/// One word, since the findings give the reason.
const char* headline(const Failure& failure) {
    switch (failure.kind) {
        case Trouble::absent: return "no display";
        case Trouble::crash: return "CRASHES";
        case Trouble::exit: return "EXITS";
        case Trouble::hang: return "HANGS";
        default: return "FAILS";
    }
}

std::string describe_textures(const std::vector<Shareable>& list) {
    std::vector<std::string> parts;
    for (const auto& [result, label] : {std::pair{"shares", ""},
                                        {"accepted", "accepted, pixels unchecked: "},
                                        {"corrupted", "CORRUPTED: "},
                                        {"refused", "refused: "}}) {
        std::vector<std::string> names;
        for (const Shareable& one : list) {
            if (one.result == result) names.push_back(one.name);
        }
        if (!names.empty()) parts.push_back(fmt::format("{}{}", label, fmt::join(names, " ")));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

/// One line serves both GL systems where they agree.
void print_textures(Page& page, const Device& device, const char* label,
                    std::vector<Shareable> Pairing::*list) {
    std::map<std::string, std::vector<std::string>> systems_by_text;
    for (const Pairing& pairing : device.pairings) {
        if (!(pairing.*list).empty()) systems_by_text[describe_textures(pairing.*list)].push_back(pairing.gl);
    }
    for (const auto& [text, systems] : systems_by_text)
        page.entry(label, systems.size() == device.pairings.size()
                              ? text
                              : fmt::format("on {}: {}", systems[0], text));
}

void print_device(Page& page, const Device& device) {
    page.entry("  Device",
               fmt::format("{} ({}), driver {}", device.name, device.type, device.driver_version));
    if (!device.selector.empty()) page.entry("    pick", device.selector);
    page.entry("    lists", device.extensions.empty() ? "no sharing extension"
                                                      : fmt::to_string(fmt::join(device.extensions, " ")));
    for (const Pairing& pairing : device.pairings) {
        std::string line = fmt::format("    {:<{}}", pairing.gl, Page::margin - 4);
        for (const StrategyResult& result : pairing.routes) {
            const std::string status = result.failure.fatal() ? headline(result.failure) : result.status;
            line += fmt::format("{:<{}}", result.strategy + ": " + status, result.strategy.size() + 16);
        }
        page.row(line);
    }
    print_textures(page, device, "    targets", &Pairing::targets);
    print_textures(page, device, "    formats", &Pairing::formats);
}

void print_driver(Page& page, const Driver& driver) {
    std::string state = driver.failure ? headline(driver.failure) : "loads";
    if (driver.duplicate) state = "the same as above";
    if (driver.ignored) state += ", but the loader ignores it";
    page.row();
    page.entry("Driver", fmt::format("{} -> {}: {}", driver.source,
                                     driver.path.empty() ? driver.library : driver.path, state));
    for (const Platform& platform : driver.platforms) {
        page.entry("  Platform", platform.name + ", " + platform.version);
        for (const Device& device : platform.devices) print_device(page, device);
    }
}

/// For example "texture, buffer on EGL and GLX".
std::string describe_scope(const Finding& finding) {
    std::map<std::vector<std::string>, std::vector<std::string>> systems_by_strategies;
    for (const auto& [gl, strategies] : finding.scope) systems_by_strategies[strategies].push_back(gl);
    std::string text;
    for (const auto& [strategies, systems] : systems_by_strategies)
        text += fmt::format(", {} on {}", fmt::join(strategies, " and "), fmt::join(systems, " and "));
    return text;
}

void print_findings(Page& page, const Report& report) {
    // A device's name is long, so it heads its findings once.
    const Finding* previous = nullptr;
    for (const Finding& finding : report.findings) {
        if (previous == nullptr || previous->subject != finding.subject ||
            previous->problem != finding.problem) {
            page.row();
            page.entry(finding.problem ? "PROBLEM" : "Note", finding.subject);
        }
        const std::string scope = describe_scope(finding);
        page.entry("  what", (scope.empty() ? "" : scope.substr(2) + ": ") + finding.text);
        page.entry("  remedy", finding.remedy);
        previous = &finding;
    }
}

}  // namespace

std::string printout(const Report& report) {
    Page page;
    page.entry("clgl", report.version + " on " + report.system);
    for (const char* label = "Variables"; const auto& [name, value] : report.environment)
        page.entry(std::exchange(label, ""), name + '=' + value);
    const Loader& loader = report.loader;
    page.entry("Loader", fmt::format("{}, {} layers: {}", loader.name, loader.layers ? "with" : "without",
                                     loader.path));
    for (const GlSystem& gl : report.gl)
        page.entry(gl.name, gl.failure ? headline(gl.failure) : gl.renderer + ", OpenGL " + gl.version);
    for (const auto& [driver, devices] : report.level_zero.drivers)
        page.entry("Level Zero", fmt::format("{}: {}", driver, fmt::join(devices, ", ")));
    for (const Driver& driver : report.drivers) print_driver(page, driver);
    print_findings(page, report);

    const Choice& choice = report.automatic;
    const auto problems = std::ranges::count(report.findings, true, &Finding::problem);
    page.row();
    page.entry("Result",
               fmt::format("{} problem{}. By default, clgl {}.",
                           problems == 0 ? "No" : std::to_string(problems), problems == 1 ? "" : "s",
                           choice.failure ? "does not run"
                                          : fmt::format("uses {} on {} with {}", choice.strategy, choice.gl,
                                                        choice.device)));
    return page.text;
}

}  // namespace clgl::doctor
