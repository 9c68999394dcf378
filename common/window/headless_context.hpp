// An OpenGL 3.3 core context that needs no display.
#pragma once

namespace clgl {

/// Made with EGL's device platform, on a GPU if there is one. It is current while it lives, and has
/// no default framebuffer.
class HeadlessContext {
public:
    explicit HeadlessContext(bool debug = false);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace clgl
