#include "window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cctype>
#include <clgl/error.hpp>
#include <span>
#include <utility>

namespace clgl {
namespace {

std::string glfw_complaint() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text != nullptr ? text : "GLFW gives no reason";
}

Window& owner(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

/// 0 for a key that means nothing to us.
char key_character(int key) {
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return static_cast<char>(key);
    switch (key) {
        case GLFW_KEY_SPACE: return ' ';
        case GLFW_KEY_TAB: return '\t';
        case GLFW_KEY_ESCAPE: return '\x1b';
        case GLFW_KEY_F11: return 'F';
        default: break;
    }
    // Letters go by what is printed on the key, wherever the layout puts it.
    const char* name = glfwGetKeyName(key, 0);
    return name != nullptr ? static_cast<char>(std::toupper(static_cast<unsigned char>(name[0]))) : '\0';
}

std::optional<EditKey> edit_key(int key) {
    switch (key) {
        case GLFW_KEY_LEFT: return EditKey::left;
        case GLFW_KEY_RIGHT: return EditKey::right;
        case GLFW_KEY_HOME: return EditKey::home;
        case GLFW_KEY_END: return EditKey::end;
        case GLFW_KEY_BACKSPACE: return EditKey::backspace;
        case GLFW_KEY_DELETE: return EditKey::erase;
        case GLFW_KEY_ENTER:
        case GLFW_KEY_KP_ENTER: return EditKey::enter;
        case GLFW_KEY_ESCAPE: return EditKey::escape;
        default: return std::nullopt;
    }
}

}  // namespace

std::string display_problem() {
    return glfwInit() == GLFW_TRUE ? "" : glfw_complaint();
}

Window::Window(const WindowOptions& options) {
    if (const std::string problem = display_problem(); !problem.empty()) {
        throw Error(Fault::unsupported, "there is no display (" + problem + "); --headless needs none");
    }
    // Beyond this, some X servers end the program instead of refusing.
    constexpr int longest_side = 16384;
    if (std::max(options.size.width, options.size.height) > longest_side) {
        throw Error(Fault::bad_input, "a window's sides can be at most " + std::to_string(longest_side) +
                                          "; choose a smaller size");
    }
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options.debug ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_CREATION_API,
                   options.system == WindowSystem::egl ? GLFW_EGL_CONTEXT_API : GLFW_NATIVE_CONTEXT_API);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.scale_to_monitor ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "clgl");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "clgl");
    handle_ = glfwCreateWindow(options.size.width, options.size.height, "clgl", nullptr, nullptr);
    if (handle_ == nullptr) {
        throw Error(Fault::unsupported, "no OpenGL 3.3 window could be opened (" + glfw_complaint() +
                                            "). Install your GPU's driver, or Mesa (Debian: libglx-mesa0 "
                                            "libgl1-mesa-dri), or try --headless");
    }
    glfwMakeContextCurrent(handle_);
    glfwGetFramebufferSize(handle_, &size_.width, &size_.height);
    glfwGetWindowContentScale(handle_, &content_scale_, nullptr);
    content_scale_ = std::max(content_scale_, 1.0F);
    listen();
}

Window::~Window() {
    // No glfwTerminate: OpenCL drivers that share hold on to the display until the process ends.
    glfwDestroyWindow(handle_);
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int, int action, int modifiers) {
        WindowEvents& events = owner(handle).events_;
        events.any = true;
        const bool plain = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) == 0;
        if (action == GLFW_PRESS && plain && key != GLFW_KEY_UNKNOWN) events.keys += key_character(key);
        if (const auto edit = edit_key(key); edit && action != GLFW_RELEASE)
            events.typed += static_cast<char32_t>(*edit);
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        owner(handle).events_.typed += static_cast<char32_t>(character);
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
        owner(handle).events_.pointer_inside = entered == GLFW_TRUE;
        owner(handle).events_.any = true;
    });
    glfwSetWindowContentScaleCallback(handle_, [](GLFWwindow* handle, float scale, float) {
        owner(handle).content_scale_ = std::max(scale, 1.0F);
        owner(handle).events_.any = true;
    });
    glfwSetCursorPosCallback(
        handle_, [](GLFWwindow* handle, double x, double y) { owner(handle).move_pointer(x, y); });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int) {
        WindowEvents& events = owner(handle).events_;
        events.any = true;
        if (action != GLFW_PRESS || button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        events.pointer.buttons |= 1 << button;
        if (button == GLFW_MOUSE_BUTTON_LEFT) events.pointer.down = true;
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double, double notches) {
        WindowEvents& events = owner(handle).events_;
        events.any = true;
        events.pointer.wheel += static_cast<float>(notches);
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        WindowEvents& events = owner(handle).events_;
        events.any = true;
        for (const char* path : std::span(paths, count)) events.dropped_files.emplace_back(path);
    });
    glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* handle, int width, int height) {
        // Some desktops report minimising as a size of 0.
        owner(handle).minimised_ = width == 0 || height == 0;
        if (!owner(handle).minimised_) owner(handle).size_ = {width, height};
        owner(handle).events_.any = true;
    });
    glfwSetWindowIconifyCallback(handle_, [](GLFWwindow* handle, int minimised) {
        owner(handle).minimised_ = minimised == GLFW_TRUE;
        owner(handle).events_.any = true;
    });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { owner(handle).events_.any = true; });
}

void Window::move_pointer(double x, double y) {
    Pointer& pointer = events_.pointer;
    const float new_x = static_cast<float>(x) * pixels_per_unit();
    const float new_y = static_cast<float>(y) * pixels_per_unit();
    if (glfwGetMouseButton(handle_, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        pointer.drag_x += new_x - pointer.x;
        pointer.drag_y += new_y - pointer.y;
    }
    pointer.x = new_x;
    pointer.y = new_y;
    events_.any = true;
}

WindowEvents Window::poll(double seconds) {
    if (seconds > 0 && !events_.any) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    Pointer lasting{events_.pointer.x, events_.pointer.y};
    for (const int button : {GLFW_MOUSE_BUTTON_LEFT, GLFW_MOUSE_BUTTON_RIGHT, GLFW_MOUSE_BUTTON_MIDDLE}) {
        if (glfwGetMouseButton(handle_, button) == GLFW_PRESS) lasting.buttons |= 1 << button;
    }
    lasting.down = (lasting.buttons & 1) != 0;
    // A release shows one poll after its event, and a paused window must still hear of it.
    return std::exchange(events_, {.pointer = lasting,
                                   .pointer_inside = events_.pointer_inside,
                                   .any = lasting.buttons != events_.pointer.buttons});
}

void Window::show() {
    glfwShowWindow(handle_);
}

void Window::swap() {
    glfwSwapBuffers(handle_);
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(handle_, title.c_str());
}

void Window::set_vsync(bool on) {
    glfwMakeContextCurrent(handle_);  // The interval belongs to whichever context is current.
    glfwSwapInterval(on ? 1 : 0);
}

void Window::toggle_full_screen() {
    auto& [x, y, size] = before_full_screen_;
    if (glfwGetWindowMonitor(handle_) != nullptr) {
        glfwSetWindowMonitor(handle_, nullptr, x, y, size.width, size.height, GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(handle_, &x, &y);
    glfwGetWindowSize(handle_, &size.width, &size.height);

    // The monitor under the window's centre, or else the primary one.
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    GLFWmonitor* chosen = glfwGetPrimaryMonitor();
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        int left = 0, top = 0, width = 0, height = 0;
        glfwGetMonitorWorkarea(monitor, &left, &top, &width, &height);
        const int across = x + size.width / 2 - left;
        const int down = y + size.height / 2 - top;
        if (across >= 0 && across < width && down >= 0 && down < height) chosen = monitor;
    }
    if (chosen == nullptr) return;
    const GLFWvidmode* mode = glfwGetVideoMode(chosen);
    glfwSetWindowMonitor(handle_, chosen, 0, 0, mode->width, mode->height, mode->refreshRate);
}

float Window::pixels_per_unit() const {
    int units = 0;
    glfwGetWindowSize(handle_, &units, nullptr);
    return static_cast<float>(size_.width) / static_cast<float>(std::max(units, 1));
}

bool Window::close_requested() const {
    return glfwWindowShouldClose(handle_) == GLFW_TRUE;
}

}  // namespace clgl
