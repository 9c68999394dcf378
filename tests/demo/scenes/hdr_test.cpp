// Scene `hdr` on every strategy. The test has GL draw the hall too, and does OpenCL's part in plain C++.
#include <numeric>

#include "gl_state.hpp"
#include "hall.hpp"
#include "headless_context.hpp"
#include "reference_filters.hpp"
#include "reference_vector.hpp"

namespace clgl::test {
namespace {

/// Light, row by row.
struct LightMap {
    LightMap(Size of, const std::function<Triple(int x, int y)>& light) : size(of) {
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) values.push_back(light(x, y));
        }
    }

    /// Beyond an edge, the nearest pixel.
    [[nodiscard]] Triple at(int x, int y) const {
        return values[std::clamp(y, 0, size.height - 1) * size.width + std::clamp(x, 0, size.width - 1)];
    }

    [[nodiscard]] Triple between(double x, double y) const {
        const int left = static_cast<int>(std::floor(x));
        const int top = static_cast<int>(std::floor(y));
        return mix(mix(at(left, top), at(left + 1, top), x - left),
                   mix(at(left, top + 1), at(left + 1, top + 1), x - left), y - top);
    }

    [[nodiscard]] LightMap blurred(int radius) const {
        const auto along = [radius](const LightMap& in, int dx, int dy) {
            return LightMap(in.size, [&](int x, int y) {
                Triple sum;
                for (int i = -radius; i <= radius; ++i)
                    sum = sum + in.at(x + i * dx, y + i * dy) * (radius + 1 - std::abs(i));
                return sum * std::pow(radius + 1, -2);
            });
        };
        return along(along(*this, 1, 0), 0, 1);
    }

    Size size;
    std::vector<Triple> values;
};

LightMap read_attachment(const Gl& gl, const HdrTarget& target, GLenum layout) {
    const std::size_t channels = layout == GL_RGBA ? 4 : 1;
    std::vector<float> floats(target.size.pixels() * channels);
    const BoundFramebuffer bound(gl, GL_READ_FRAMEBUFFER, target.framebuffer.name());
    gl.ReadPixels(0, 0, target.size.width, target.size.height, layout, GL_FLOAT, floats.data());
    return {target.size, [&](int x, int y) {
                const float* pixel = &floats[(y * target.size.width + x) * channels];
                return channels == 4 ? Triple{pixel[0], pixel[1], pixel[2]} : Triple{pixel[0]};
            }};
}

/// The colour of the sunlight at a place in the hall.
Triple sunlight(Triple place) {
    const auto wrapped = [](double value) { return value - std::floor(value); };
    const Triple pane = place + Triple{1, 0.8, 0.45} * (3 - place.x);
    const double across = 3 * wrapped(pane.z / 3) - 1.5;
    const double arch = std::max(pane.y - 3.7, 0.0);
    const double inside = std::min(
        {0.7 * (0.5 - across * across - arch * arch), pane.y - 1.4, 58 - 100 * wrapped(pane.z / 36)});
    const double hue = std::clamp(
        2.5 * std::pow(2 * wrapped(std::floor(pane.z / 3) / 4 + 0.17 * pane.y) - 1, 2) - 0.3, 0.0, 1.0);
    return Triple{1 - 0.94 * hue, 0.56 + hue * (0.6 * hue - 0.8), 0.14 + 0.86 * hue * hue} *
           std::clamp(5 * inside + 0.5, 0.0, 1.0);
}

/// One frame, before its exposure.
struct LitFrame {
    static constexpr Size size{101, 291};
    static constexpr int shrink = 2;
    static constexpr Size reduced{51, 146};

    LitFrame(const Gl& gl, const HdrTarget& target, const HallView& view)
        : colour(read_attachment(gl, target, GL_RGBA)),
          means(reduced, [&](int x, int y) { return colour.between(shrink * x + 0.5, shrink * y + 0.5); }),
          beams(reduced, [&, depth = read_attachment(gl, target, GL_DEPTH_COMPONENT)](int x, int y) {
              const auto triple = [](HallView::Vector v) { return Triple{v[0], v[1], v[2]}; };
              const Triple ray = triple(view.forward) +
                                 triple(view.rightward) * (2 * (x + 0.5) * shrink / size.width - 1) +
                                 triple(view.upward) * (1 - 2 * (y + 0.5) * shrink / size.height);
              const Triple step =
                  ray * (std::min(0.1 / (1 - depth.at(shrink * x + 1, shrink * y + 1).x), 24.0) / 24);
              const double start = (2 * x + 3 * y) % 4 / 4.0 + x / 2 % 2 / 8.0 + 1 / 16.0;
              Triple sum;
              for (int i = 0; i < 24; ++i) sum = sum + sunlight(triple(view.eye) + step * (start + i));
              return sum * (0.12 * step.length());
          }) {}

    /// The mean logarithm of the luminance from the 40th to the 95th percentile: by sorting, not by a
    /// histogram.
    [[nodiscard]] double stops() const {
        std::vector<double> logarithms;
        for (std::size_t i = 0; i < reduced.pixels(); ++i) {
            int exponent = 0;
            const double fraction = std::frexp(
                dot(means.values[i] + beams.values[i], {0.2126, 0.7152, 0.0722}) + 1e-9, &exponent);
            logarithms.push_back(std::clamp(exponent - 2 + std::floor(8 * fraction) / 4, -10.0, 5.75) +
                                 0.125);
        }
        std::ranges::sort(logarithms);
        const auto first = logarithms.begin() + std::ssize(logarithms) * 40 / 100;
        const auto last = logarithms.begin() + std::ssize(logarithms) * 95 / 100;
        return std::accumulate(first, last, 0.0) / static_cast<double>(last - first);
    }

    [[nodiscard]] Pixels developed(double adapted_stops) const {
        const LightMap glare = means.blurred(7);
        const LightMap soft_beams = beams.blurred(2);
        const auto shown = [&](double light) {
            light *= 0.3 * std::exp2(-0.8 * adapted_stops);
            return to_byte(255 * std::sqrt(light * (light + 0.1) / (light * (light + 0.75) + 0.4)));
        };
        return make_pixels(size, [&](int x, int y) {
            const double column = (x + 0.5) / shrink - 0.5;
            const double row = (y + 0.5) / shrink - 0.5;
            const Triple light =
                colour.at(x, y) + glare.between(column, row) * 0.12 + soft_beams.between(column, row);
            return Rgba{shown(light.x), shown(light.y), shown(light.z), 255};
        });
    }

    LightMap colour, means, beams;
};

TEST(Hdr, ExposesWhatGlRenderedAndAddsBeamsUpToItsDepth) {
    constexpr int frames = 2;
    Pixels expected;
    {
        const HeadlessContext context;
        const Gl gl;
        const Hall hall(gl);
        const HdrTarget target(gl, LitFrame::size);
        double stops = 0;
        for (int index = 0; index < frames; ++index) {
            const HallView view(target.size, index / 60.0, 0, 0);
            hall.draw(target, view);
            const LitFrame frame(gl, target, view);
            stops = std::lerp(stops, frame.stops(), index == 0 ? 1 : 1 - std::exp(-1.5 / 60));
            const Pixels previous = std::exchange(expected, frame.developed(stops));
            ASSERT_FALSE(looks_like(previous, expected, 2, 300)) << "a stale frame would pass";
            ASSERT_GT(std::ranges::max(frame.colour.values, {}, &Triple::x).x, 1.5) << "8 bits would do";
        }
    }
    for (const Configuration& config : configurations()) {
        const Pixels shown = render(config, {"--scene", "hdr", "--size", size_text(LitFrame::size),
                                             "--frames", std::to_string(frames)});
        EXPECT_TRUE(looks_like(shown, expected, 2, 30)) << config.name;
    }
}

}  // namespace
}  // namespace clgl::test
