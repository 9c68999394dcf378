#include "tools.hpp"

#include <fmt/core.h>

#include <clgl/error.hpp>

#include "ir.hpp"
#include "os/process.hpp"

namespace clgl::vectoriser {
namespace {

/// Far more than any kernel within the size limits takes, so that a busy machine gets the same build.
constexpr std::chrono::seconds time_limit{60};

ToolOutput run_tool(std::vector<std::string> command, const std::vector<std::string>& options,
                    std::string_view input) {
    const std::string name = command.front();
    if (!find_program(name))
        throw Refusal(fmt::format("{} is not on the PATH (install clang-15 and llvm-15)", name));
    command.insert(command.end(), options.begin(), options.end());
    try {
        ChildProcess tool(command);
        tool.write(input);
        auto result = tool.wait_for(time_limit);
        if (!result) throw Refusal(fmt::format("{} took over {} s", name, time_limit.count()));
        if (result->status != 0) {
            const std::string_view log = result->err;
            throw Refusal(fmt::format("{} failed: {}", name,
                                      ir::between(log, ir::contains(log, "error: ") ? "error: " : "", "\n")));
        }
        return {std::move(result->out), std::move(result->err)};
    } catch (const Error& error) {
        throw Refusal(error.what());
    }
}

}  // namespace

// The version is fixed, because LLVM's assembly language and the names of its passes change with each one.
// Every PoCL from Debian 12's on reads the bitcode of this one.

std::string run_clang(std::string_view source, const std::vector<std::string>& options) {
    // SPIR passes vectors as they are, where a processor's own convention would repack them.
    return run_tool({"clang-15",
                     "-x",
                     "cl",
                     "-target",
                     "spir64",
                     "-U__SPIR__",
                     "-U__SPIR64__",
                     "-Xclang",
                     "-opaque-pointers",
                     "-O2",
                     "-Xclang",
                     "-disable-llvm-passes",
                     "-Xclang",
                     "-disable-lifetime-markers",
                     "-fno-strict-aliasing",
                     "-w",
                     "-S",
                     "-emit-llvm",
                     "-o",
                     "-",
                     "-"},
                    options, source)
        .product;
}

ToolOutput run_opt(std::string_view module, const std::vector<std::string>& options) {
    return run_tool({"opt-15", "-f"}, options, module);
}

}  // namespace clgl::vectoriser
