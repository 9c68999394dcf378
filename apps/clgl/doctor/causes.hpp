// Why a strategy fails, and what to do about it.
#pragma once

#include <clgl/devices.hpp>
#include <string>
#include <string_view>

namespace clgl::doctor {

/// The id of the finding for what a session threw when it was given this strategy.
std::string cause_of(const Unavailable& error, std::string_view strategy);

struct Advice {
    bool problem;
    std::string_view remedy;
};
/// For an id from cause_of, or "size-limit" or "strategy-error".
Advice advice_for(std::string_view cause);

}  // namespace clgl::doctor
