// A tutorial loop with only its sharing replaced by clgl's.
#pragma once

#include "frame_timer.hpp"
#include "scene.hpp"
#include "textured_triangle.hpp"

namespace clgl {

/// It draws the tutorials' triangle, and has one frame in flight. Unless `wide`, it also has their kernel.
class LikeForLike final : public Scene {
public:
    LikeForLike(const SceneInfo& info, const SceneSetup& setup, FrameTimer& timer, bool wide)
        : gl_(setup.gl),
          timer_(timer),
          picture_(setup.session, setup.size),
          painter_(info.make_painter(setup, {.wide = wide, .vectorise = wide})),
          triangle_(setup.gl) {}

    void enqueue(const Frame& frame) override {
        // The library would let the last triangle overlap this kernel, which the tutorials do not.
        timer_.time("acquire", &Phases::acquire, [&] { gl_.Finish(); });
        painter_->paint(picture_.acquire().memory(), frame);
    }

    Shared* output() override { return &picture_; }
    void draw(const Canvas& /*canvas*/) override { triangle_.draw(picture_.texture()); }

private:
    const Gl& gl_;
    FrameTimer& timer_;
    SharedPicture picture_;
    std::unique_ptr<Painter> painter_;
    TexturedTriangle triangle_;
};

}  // namespace clgl
