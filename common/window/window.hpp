// A desktop window with an OpenGL 3.3 core context, through GLFW.
#pragma once

#include <clgl/size.hpp>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gl_binding.hpp"
#include "pointer.hpp"

struct GLFWwindow;

namespace clgl {

/// The keys that edit text, numbered below every character.
enum class EditKey : char32_t { left = 1, right, home, end, backspace, erase, enter, escape };

/// What the user did since the last poll.
struct WindowEvents {
    /// Upper-case letters, digits, ' ', '\t' and '\x1b'. F11 arrives as 'F'.
    std::string keys;
    /// The same keys as a text field sees them: characters and EditKeys, repeats included.
    std::u32string typed;
    std::vector<std::filesystem::path> dropped_files;
    Pointer pointer;
    bool pointer_inside = true;
    /// Something happened that may call for a redraw.
    bool any = false;
};

struct WindowOptions {
    Size size;
    /// The size is for an ordinary monitor, and grows on a HiDPI one.
    bool scale_to_monitor = false;
    /// By default, the desktop's own.
    std::optional<WindowSystem> system;
    bool debug = false;
};

/// Why no window can be opened; empty if one can.
std::string display_problem();

/// It starts hidden. Its context is current while it lives.
class Window {
public:
    explicit Window(const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Sleeps for up to `seconds` if nothing has happened.
    WindowEvents poll(double seconds = 0);
    void show();
    void swap();
    void set_title(const std::string& title);
    void set_vsync(bool on);
    void toggle_full_screen();

    /// In framebuffer pixels. While minimised, the size that it last had.
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] bool minimised() const { return minimised_; }
    /// Framebuffer pixels for one pixel at 96 dpi, on the monitor that it is on now.
    [[nodiscard]] float content_scale() const { return content_scale_; }
    [[nodiscard]] bool close_requested() const;
    [[nodiscard]] GLFWwindow* handle() const { return handle_; }

private:
    void listen();
    void move_pointer(double x, double y);
    [[nodiscard]] float pixels_per_unit() const;

    GLFWwindow* handle_ = nullptr;
    Size size_;
    float content_scale_ = 1;
    bool minimised_ = false;
    WindowEvents events_;
    struct {
        int x = 0, y = 0;
        Size size;
    } before_full_screen_;
};

}  // namespace clgl
