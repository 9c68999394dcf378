// The one exception that clgl throws.
#pragma once

#include <clgl/export.hpp>
#include <stdexcept>
#include <string>

namespace clgl {

/// Whose problem it is. The values are the exit statuses of the clgl programs.
enum class Fault {
    failed = 1,       ///< A call went wrong while running.
    bad_input = 2,    ///< An argument, file or kernel is wrong.
    unsupported = 3,  ///< This machine or driver cannot do it.
};

/// `what()` names the cause and, for a driver error, the call and its code.
class CLGL_EXCEPTION Error : public std::runtime_error {
public:
    Error(Fault fault, const std::string& message, int code = 0)
        : std::runtime_error(message), fault_(fault), code_(code) {}

    [[nodiscard]] Fault fault() const noexcept { return fault_; }
    /// The OpenCL error code, or 0 where OpenCL was not the cause.
    [[nodiscard]] int code() const noexcept { return code_; }

private:
    Fault fault_;
    int code_;
};

}  // namespace clgl
