// Sees Esc and the close button while the thread that polls the window is stuck.
#pragma once

struct GLFWwindow;

namespace clgl {

/// Whether either is among the events that have not been polled yet. It leaves them there, and any thread
/// may call it.
bool quit_is_pending(GLFWwindow* window);

}  // namespace clgl
