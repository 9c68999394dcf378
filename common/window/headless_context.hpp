// An OpenGL 3.3 core context that needs no display.
#pragma once

#include <functional>

namespace clgl {

/// Made with EGL's device platform, on a GPU if there is one; on Windows, with a hidden window. It is current
/// while it lives, and has no framebuffer to draw in.
class HeadlessContext {
public:
    /// Of several GPUs it takes the first that `suits`, which is called with a context of that GPU current,
    /// or else the first of all.
    explicit HeadlessContext(bool debug = false, const std::function<bool()>& suits = {});
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    bool open(void* device, bool debug);
    void close();

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace clgl
