// Scene `julia`: a Julia set whose constant wanders. Drag to pan, turn the wheel to zoom.
#include <algorithm>
#include <cmath>
#include <complex>

#include "embedded/julia.cl.hpp"
#include "julia_view.hpp"

namespace clgl {
namespace {

/// Square pixels, and a constant that skirts the Mandelbrot set's main cardioid, clear of its bulbs. Julia
/// sets there are all spirals and filaments, with no solid inside.
JuliaView smooth_view(const Frame& frame) {
    const double swing = std::cos(2 * std::numbers::pi * frame.seconds / 80 + 0.35);
    const std::complex<double> multiplier = std::polar(1.033 + 0.022 * swing * swing, 2.865 + 0.135 * swing);
    const std::complex<double> constant = multiplier / 2.0 - multiplier * multiplier / 4.0;
    const auto width = static_cast<float>(frame.size.width);
    const auto height = static_cast<float>(frame.size.height);
    const float step = std::max(3.2F / width, 1.8F / height);

    JuliaView view(frame);
    view.corner = {-step * width / 2, -step * height / 2};
    view.step = {step, step};
    view.constant = {static_cast<float>(constant.real()), static_cast<float>(constant.imag())};
    return view;
}

class Julia final : public Painter {
public:
    Julia(const SceneSetup& setup, const BuildOptions& build)
        : parameters_(setup.parameters), program_(setup.session, std::string(embedded::julia_cl), build) {}

    void paint(cl_mem picture, const Frame& frame) override {
        const bool smooth = parameters_.text("style") == "smooth";
        const JuliaView whole = smooth ? smooth_view(frame) : JuliaView(frame);
        follow_pointer(whole, frame.pointer);
        program_.run(smooth ? "julia" : "julia_bands", program_.over(frame.size),
                     {picture, frame.size, users_part(whole), parameters_.integer("iterations")});
    }

private:
    [[nodiscard]] JuliaView users_part(JuliaView view) const {
        view.corner = {view.corner.x + shift_.x, view.corner.y + shift_.y};
        view.step = {view.step.x * scale_, view.step.y * scale_};
        return view;
    }

    /// Whatever is under the pointer stays under it.
    void follow_pointer(const JuliaView& whole, const Pointer& pointer) {
        const JuliaView::Point before = users_part(whole).step;
        // Below the least scale, neighbouring pixels would be the same float.
        scale_ = std::clamp(scale_ * std::pow(0.8F, pointer.wheel), 7e-5F, 4.0F);
        const JuliaView::Point after = users_part(whole).step;
        shift_.x += pointer.x * (before.x - after.x) - pointer.drag_x * after.x;
        shift_.y += pointer.y * (before.y - after.y) - pointer.drag_y * after.y;
    }

    const Parameters& parameters_;
    Program program_;
    JuliaView::Point shift_{};
    float scale_ = 1;
};

}  // namespace

const SceneInfo& julia_scene() {
    static const SceneInfo info{
        .name = "julia",
        .summary = "a moving Julia set; drag to pan, wheel to zoom",
        .parameters = {{"style", "smooth colours, or a flat band for each step",
                        Parameter::Choices{"smooth", "bands"}, "smooth"},
                       {.name = "iterations",
                        .help = "the most steps for a pixel",
                        .values = Parameter::Integers{1, 4096},
                        .initial = "128",
                        .affordable =
                            [](double operations, Size frame) {
                                return operations / (10.0 * static_cast<double>(frame.pixels()));
                            }}},
        .make_painter = painter_of<Julia>,
    };
    return info;
}

}  // namespace clgl
