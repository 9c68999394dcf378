// Runs Clang and LLVM's opt as programs: they are then optional, and can neither crash nor hang their caller.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace clgl::vectoriser {

/// Why a kernel is built as it is. It completes "... is not vectorised: ".
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct ToolOutput {
    std::string product;
    std::string messages;
};

// Both throw a Refusal if the program is missing, fails, or takes too long.
/// From OpenCL C to unoptimised LLVM assembly.
std::string run_clang(std::string_view source, const std::vector<std::string>& options);
ToolOutput run_opt(std::string_view module, const std::vector<std::string>& options);

}  // namespace clgl::vectoriser
