// Scene `filter`: a picture goes through several kernels, and only the last one writes shared memory.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "device_memory.hpp"
#include "embedded/filter.cl.hpp"
#include "embedded/julia.cl.hpp"
#include "embedded/planes.h.hpp"
#include "julia_view.hpp"

namespace clgl {
namespace {

/// The largest size of `picture`'s shape within `frame`.
Size fitted(Size picture, Size frame) {
    const double scale = std::min(1.0 * frame.width / picture.width, 1.0 * frame.height / picture.height);
    const auto scaled = [scale](int side) {
        return std::max(static_cast<int>(std::lround(side * scale)), 1);
    };
    return {scaled(picture.width), scaled(picture.height)};
}

class Filter final : public Painter {
public:
    Filter(const SceneSetup& setup, const BuildOptions& build)
        : setup_(setup),
          program_(setup.session,
                   fmt::format("{}{}{}", embedded::julia_cl, embedded::planes_h, embedded::filter_cl), build),
          source_(setup.session),
          first_(setup.session),
          second_(setup.session) {}

    void paint(cl_mem picture, const Frame& frame) override {
        const Source before = setup_.parameters.text("source") == "julia" ? julia(frame) : image(frame.size);
        cl_mem after = filtered(before);
        const int split = static_cast<int>(std::lround(follow_slider(frame) * frame.size.width));
        const int shows_slider = split > 0 && split < frame.size.width ? 1 : 0;
        program_.run("show", program_.over(frame.size),
                     {picture, frame.size, before.plane, after, before.size, split, shows_slider});
    }

private:
    struct Source {
        cl_mem plane;
        Size size;
    };

    Source julia(const Frame& frame) {
        constexpr int iterations = 16;
        cl_mem plane = source_.sized(frame.size);
        program_.run("julia_source", program_.over(frame.size),
                     {plane, frame.size, JuliaView(frame), iterations});
        image_size_ = {};
        return {plane, frame.size};
    }

    /// The picture does not change, so it is scaled only when the frame's size does.
    Source image(Size frame) {
        if (!input_) input_.emplace(setup_);
        const Size size = fitted(input_->size, frame);
        cl_mem plane = source_.sized(size);
        if (std::exchange(image_size_, size) != size) {
            const cl_float2 scale{{static_cast<float>(input_->size.width) / size.width,
                                   static_cast<float>(input_->size.height) / size.height}};
            program_.run("fit", program_.over(size), {plane, size, input_->rgba(), input_->size, scale});
        }
        return {plane, size};
    }

    cl_mem filtered(const Source& source) {
        const auto pass = [&](const char* kernel, Plane& target, const auto&... arguments) {
            cl_mem plane = target.sized(source.size);
            program_.run(kernel, program_.over(source.size), {plane, source.size, arguments...});
            return plane;
        };
        const std::string& filter = setup_.parameters.text("filter");
        if (filter == "none") return source.plane;
        if (filter == "sobel") return pass("sobel", first_, source.plane);

        const int radius = setup_.parameters.integer("radius");
        cl_mem across = pass("blur", first_, source.plane, Size{1, 0}, radius);
        cl_mem blurred = pass("blur", second_, across, Size{0, 1}, radius);
        return filter == "blur" ? blurred : pass("sharpen", first_, source.plane, blurred);
    }

    /// The parameter or the mouse, whichever moved last.
    float follow_slider(const Frame& frame) {
        const Parameters& parameters = setup_.parameters;
        const float asked = setup_.interactive || parameters.was_set("split") ? parameters.real("split") : 0;
        if (std::exchange(asked_split_, asked) != asked) split_ = asked;
        if (frame.pointer.down) split_ = std::clamp(frame.pointer.x / frame.size.width, 0.0F, 1.0F);
        return split_;
    }

    SceneSetup setup_;
    Program program_;
    std::optional<InputPicture> input_;
    Plane source_, first_, second_;
    Size image_size_;  ///< At which `source_` holds the picture; empty if it does not.
    float asked_split_ = 0;
    float split_ = 0;
};

}  // namespace

const SceneInfo& filter_scene() {
    static const SceneInfo info{
        .name = "filter",
        .summary = "a picture through several kernels; drag to compare before and after",
        .parameters =
            {{"filter", "what to apply", Parameter::Choices{"none", "sobel", "blur", "sharpen"}, "sobel"},
             {"radius", "of blur and sharpen, in pixels", Parameter::Integers{1, 64}, "6", false,
              // Two passes, each with two taps for a pixel of radius.
              [](double operations, Size frame) { return operations / (4 * 20.0 * frame.pixels()); }},
             {"source", "the picture, or the moving Julia set", Parameter::Choices{"image", "julia"},
              "image"},
             {"split", "the share left unfiltered; headless, 0 unless set", Parameter::Reals{0, 1}, "0.5"}},
        .make_painter = painter_of<Filter>,
    };
    return info;
}

}  // namespace clgl
