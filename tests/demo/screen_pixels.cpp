#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include "screen_pixels.hpp"

namespace clgl::test {

Pixels screen_pixels(const std::string& display_name, unsigned long window) {
    Display* display = XOpenDisplay(display_name.c_str());
    XWindowAttributes attributes{};
    XGetWindowAttributes(display, window, &attributes);
    XImage* image = XGetImage(display, window, 0, 0, attributes.width, attributes.height, AllPlanes, ZPixmap);
    Pixels pixels{{attributes.width, attributes.height}, {}};
    for (int y = 0; y < attributes.height; ++y) {
        for (int x = 0; x < attributes.width; ++x) {
            const unsigned long rgb = XGetPixel(image, x, y);
            for (const unsigned long channel : {rgb >> 16, rgb >> 8, rgb, 255UL})
                pixels.rgba.push_back(static_cast<std::uint8_t>(channel));
        }
    }
    XDestroyImage(image);
    XCloseDisplay(display);
    return pixels;
}

}  // namespace clgl::test
