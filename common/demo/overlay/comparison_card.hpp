// The overlay's benchmark, as bars.
#pragma once

#include "comparison.hpp"
#include "widgets.hpp"

namespace clgl::ui {

/// Returns true when the user closes it.
bool comparison_card(Box box, const Comparison& comparison);

}  // namespace clgl::ui
