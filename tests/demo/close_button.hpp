#pragma once

#include <string>

namespace clgl::test {

/// Sends what a window manager sends for the close button, which xdotool cannot.
void click_close_button(const std::string& display_name, unsigned long window);

}  // namespace clgl::test
