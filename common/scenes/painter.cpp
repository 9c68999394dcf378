// Makes a whole scene of a Painter, by giving it a shared picture.
#include "scene.hpp"

namespace clgl {
namespace {

class PaintedScene final : public Scene {
public:
    PaintedScene(const SceneInfo& info, const SceneSetup& setup)
        : picture_(setup.session, setup.size, setup.frames_in_flight),
          painter_(info.make_painter(setup, {.wide = true})) {}

    void enqueue(const Frame& frame) override {
        picture_.resize(frame.size);
        const Acquired target = picture_.acquire();
        painter_->paint(target.memory(), frame);
    }

    Shared* output() override { return &picture_; }
    void draw(const Canvas& canvas) override { canvas.show(picture_); }
    bool reload() override { return painter_->reload(); }
    [[nodiscard]] std::string problem() const override { return painter_->problem(); }

private:
    SharedPicture picture_;
    std::unique_ptr<Painter> painter_;
};

}  // namespace

std::unique_ptr<Scene> start_scene(const SceneInfo& info, const SceneSetup& setup) {
    if (info.make_painter == nullptr) return info.make_scene(setup);
    return std::make_unique<PaintedScene>(info, setup);
}

}  // namespace clgl
