#include "pending_quit.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <X11/Xlib.h>
#include <dlfcn.h>

namespace clgl {

bool quit_is_pending(GLFWwindow* /*window*/) {
    // A GLFW that is built for Wayland alone lacks this function, and has no queue to look into.
    auto* const x11_display = reinterpret_cast<Display* (*)()>(dlsym(RTLD_DEFAULT, "glfwGetX11Display"));
    Display* const display = x11_display != nullptr ? x11_display() : nullptr;
    if (display == nullptr) return false;

    struct Search {
        unsigned escape;
        long close;
        bool found;
    } search{static_cast<unsigned>(glfwGetKeyScancode(GLFW_KEY_ESCAPE)),
             static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False)), false};
    const auto look = [](Display*, XEvent* event, XPointer argument) {
        Search& wanted = *reinterpret_cast<Search*>(argument);
        if (event->type == KeyPress && event->xkey.keycode == wanted.escape) wanted.found = true;
        if (event->type == ClientMessage && event->xclient.data.l[0] == wanted.close) wanted.found = true;
        return False;  // A match would be taken out of the queue.
    };
    XEvent unused;
    XCheckIfEvent(display, &unused, look, reinterpret_cast<XPointer>(&search));
    return search.found;
}

}  // namespace clgl
