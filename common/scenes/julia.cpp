// Scene `julia`: a Julia set whose constant wanders. Drag to pan, turn the wheel to zoom.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "embedded/julia.cl.hpp"
#include "scene.hpp"

namespace clgl {
namespace {

class Julia final : public Painter {
public:
    Julia(const SceneSetup& setup, const BuildOptions& build)
        : parameters_(setup.parameters), program_(setup.session, std::string(embedded::julia_cl), build) {}

    void paint(cl_mem picture, const Frame& frame) override {
        follow_pointer(frame);
        // Two periods with no common factor, so the shape takes hours to repeat.
        const double turn = 2 * std::numbers::pi * frame.seconds * 60;
        const Point constant{static_cast<float>(std::sin(turn / 599)),
                             static_cast<float>(std::sin(turn / 773))};
        program_.run("julia", program_.over(frame.size),
                     {picture, frame.size, corner_, pixel_step(frame.size), constant,
                      parameters_.integer("iterations")});
    }

private:
    struct Point {
        float x, y;
    };

    [[nodiscard]] Point pixel_step(Size size) const {
        return {span_ / static_cast<float>(size.width), span_ / static_cast<float>(size.height)};
    }

    /// Whatever is under the pointer stays under it.
    void follow_pointer(const Frame& frame) {
        const Pointer& pointer = frame.pointer;
        const Point before = pixel_step(frame.size);
        // Below the least span, neighbouring pixels would be the same float.
        span_ = std::clamp(span_ * std::pow(0.8F, pointer.wheel), 2e-4F, 12.0F);
        const Point after = pixel_step(frame.size);
        corner_.x += pointer.x * (before.x - after.x) - pointer.drag_x * after.x;
        corner_.y += pointer.y * (before.y - after.y) - pointer.drag_y * after.y;
    }

    const Parameters& parameters_;
    Program program_;
    Point corner_{-1.5F, -1.5F};
    float span_ = 3;
};

}  // namespace

const SceneInfo& julia_scene() {
    static const SceneInfo info{
        .name = "julia",
        .summary = "a moving Julia set; drag to pan, wheel to zoom",
        .parameters = {{"iterations", "the most steps for a pixel", Parameter::Integers{1, 4096}, "16"}},
        .make_painter = painter_of<Julia>,
    };
    return info;
}

}  // namespace clgl
