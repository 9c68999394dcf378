// What the overlay's terms mean.
#pragma once

#include "widgets.hpp"

namespace clgl::ui {

/// Shows the meaning of a phase, a row of the comparison or another term, while the pointer is in the box.
void explain_term(Box box, std::string_view term);
/// Empty for an unknown term.
std::string_view meaning_of(std::string_view term);

}  // namespace clgl::ui
