// Scene `julia`: a Julia set whose constant wanders. Drag to pan, turn the wheel to zoom.
#include <algorithm>
#include <cmath>

#include "embedded/julia.cl.hpp"
#include "julia_view.hpp"

namespace clgl {
namespace {

class Julia final : public Painter {
public:
    Julia(const SceneSetup& setup, const BuildOptions& build)
        : parameters_(setup.parameters), program_(setup.session, std::string(embedded::julia_cl), build) {}

    void paint(cl_mem picture, const Frame& frame) override {
        follow_pointer(frame);
        program_.run("julia", program_.over(frame.size),
                     {picture, frame.size, view(frame), parameters_.integer("iterations")});
    }

private:
    [[nodiscard]] JuliaView view(const Frame& frame) const { return JuliaView(frame, corner_, span_); }

    /// Whatever is under the pointer stays under it.
    void follow_pointer(const Frame& frame) {
        const Pointer& pointer = frame.pointer;
        const JuliaView::Point before = view(frame).step;
        // Below the least span, neighbouring pixels would be the same float.
        span_ = std::clamp(span_ * std::pow(0.8F, pointer.wheel), 2e-4F, 12.0F);
        const JuliaView::Point after = view(frame).step;
        corner_.x += pointer.x * (before.x - after.x) - pointer.drag_x * after.x;
        corner_.y += pointer.y * (before.y - after.y) - pointer.drag_y * after.y;
    }

    const Parameters& parameters_;
    Program program_;
    JuliaView::Point corner_ = JuliaView::whole_corner;
    float span_ = JuliaView::whole_span;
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
