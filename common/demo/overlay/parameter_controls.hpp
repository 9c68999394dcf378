// A control for each of the scene's parameters.
#pragma once

#include <functional>

#include "stage.hpp"
#include "widgets.hpp"

namespace clgl::ui {

/// Adds a row to the card. Returns what to do between frames, if anything; that throws for an invalid value.
std::function<void()> parameter_control(Card& card, Stage& stage, const Parameter& parameter);

}  // namespace clgl::ui
