#include "close_button.hpp"

#include <X11/Xlib.h>

namespace clgl::test {

void click_close_button(const std::string& display_name, unsigned long window) {
    Display* display = XOpenDisplay(display_name.c_str());
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = window;
    event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
    XSendEvent(display, window, False, NoEventMask, &event);
    XCloseDisplay(display);
}

}  // namespace clgl::test
