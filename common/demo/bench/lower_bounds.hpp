// The two halves of a frame, each alone. No strategy can be faster than the slower of them.
#pragma once

#include "scene.hpp"

namespace clgl {

enum class Half { kernel, present };

/// Runs one half of `whole`'s frames, waiting for each. The other half runs once, to give it input.
class LowerBound final : public Scene {
public:
    LowerBound(std::unique_ptr<Scene> whole, Half half) : whole_(std::move(whole)), half_(half) {}

    void render_input(const Frame& frame) override {
        if (half_ == Half::present || !started_) whole_->render_input(frame);
    }

    void enqueue(const Frame& frame) override {
        if (std::exchange(started_, true) && half_ == Half::present) return;
        whole_->enqueue(frame);
        if (Shared* output = whole_->output()) output->advance();
    }

    Shared* output() override { return nullptr; }

    void draw(const Canvas& canvas) override {
        if (half_ == Half::kernel) return;
        whole_->draw(canvas);
        canvas.gl.Finish();
    }

private:
    std::unique_ptr<Scene> whole_;
    Half half_;
    bool started_ = false;
};

}  // namespace clgl
