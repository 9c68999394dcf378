// Scene `hdr`: a renderer draws into its own half-float and depth textures, and lends them to OpenCL, which
// adds sunbeams and glare, sets the exposure from a histogram, and maps the light to the screen.
#include <fmt/core.h>

#include <cmath>

#include "device_memory.hpp"
#include "embedded/hall.h.hpp"
#include "embedded/hdr.cl.hpp"
#include "hall.hpp"

namespace clgl {
namespace {

/// All that depends on the frame's size.
struct HdrMemory {
    HdrMemory(Session& session, const Gl& gl, Size size)
        : target(gl, size),
          colour(session, GL_TEXTURE_2D, target.colour.name()),
          depth(session, GL_TEXTURE_2D, target.depth.name()),
          // The small copy has about 144 rows at any size, so that the glare covers the same share of the
          // frame.
          shrink(std::max(size.height / 144, 1)),
          reduced{(size.width + shrink - 1) / shrink, (size.height + shrink - 1) / shrink} {
        // A wide kernel's last lanes read up to 15 pixels past the end.
        const auto pixels = [&](Size of, std::size_t bytes) {
            return device_buffer(session, (of.pixels() + 15) * bytes);
        };
        halves = pixels(size, 4 * sizeof(cl_half));
        distances = pixels(reduced, sizeof(float));
        for (cl::Buffer* buffer : {&colours, &beams, &glare, &soft_beams, &haze})
            *buffer = pixels(reduced, sizeof(cl_float4));
        haze_rows = pixels({row_stride(size.width), reduced.height}, 3 * sizeof(float));
    }

    HdrTarget target;
    AdoptedTexture colour, depth;
    int shrink;
    Size reduced;
    cl::Buffer halves, distances, colours, beams, glare, soft_beams, haze, haze_rows;
};

class Hdr final : public Scene {
public:
    explicit Hdr(const SceneSetup& setup)
        : session_(setup.session),
          gl_(setup.gl),
          parameters_(setup.parameters),
          hall_(gl_),
          program_(session_,
                   fmt::format("#define REAL floatN\n#define FUNCTION INLINE\n{}\n#line 1 \"hdr.cl\"\n{}",
                               embedded::hall_h, embedded::hdr_cl),
                   {.wide = true}),
          histogram_(device_buffer(session_, bins * sizeof(cl_uint), std::array<cl_uint, bins>{}.data())),
          exposure_(device_buffer(session_, 2 * sizeof(float), std::array<float, 2>{}.data())),
          picture_(session_, setup.size, setup.frames_in_flight) {}

    void render_input(const Frame& frame) override {
        if (!memory_ || memory_->target.size != frame.size)
            memory_ = std::make_unique<HdrMemory>(session_, gl_, frame.size);
        const float per_pixel = 1.2F / static_cast<float>(frame.size.height);
        yaw_ = std::clamp(yaw_ - frame.pointer.drag_x * per_pixel, -0.8F, 0.35F);
        pitch_ = std::clamp(pitch_ + frame.pointer.drag_y * per_pixel, -0.7F, 0.6F);
        hall_.draw(memory_->target, view_of(frame));
    }

    void enqueue(const Frame& frame) override {
        HdrMemory& memory = *memory_;
        picture_.resize(frame.size);
        const AcquiredSet held(
            {{memory.colour, Access::read}, {memory.depth, Access::read}, {picture_, Access::write}});
        // On a CPU, read_imagef is a call for each pixel. That is quick enough for the depth, of which few
        // are read.
        cl::CommandQueue(session_.queue(), true)
            .enqueueCopyImageToBuffer(
                cl::Image2D(held[0].memory(), true), memory.halves, {0, 0, 0},
                {static_cast<std::size_t>(frame.size.width), static_cast<std::size_t>(frame.size.height), 1},
                0);
        program_.run("shrink_frame", one_pixel_each(memory.reduced),
                     {memory.colours(), memory.distances(), memory.reduced, memory.halves(), held[1],
                      frame.size, memory.shrink});
        light_beams(frame);
        set_exposure(frame);
        spread_haze(frame.size);
        program_.paint("tone_map", held[2], memory.halves(), memory.haze_rows(), memory.reduced,
                       memory.shrink, exposure_(), std::exp2(parameters_.real("stops")));
    }

    Shared* output() override { return &picture_; }
    void draw(const Canvas& canvas) override { canvas.show(picture_); }

private:
    static constexpr int bins = 64;

    /// For the kernels that are not wide.
    static Grid one_pixel_each(Size size) {
        return {.items = size, .group = {32, 2}, .suggested_group = {32, 2}};
    }

    [[nodiscard]] HallView view_of(const Frame& frame) const {
        return {frame.size, frame.seconds, yaw_, pitch_};
    }

    void light_beams(const Frame& frame) {
        const HdrMemory& memory = *memory_;
        const HallView view = view_of(frame);
        HallView::Vector first{}, across{}, down{};
        for (std::size_t i = 0; i < 3; ++i) {
            across[i] = view.rightward[i] * 2 * memory.shrink / frame.size.width;
            down[i] = -view.upward[i] * 2 * memory.shrink / frame.size.height;
            first[i] = view.forward[i] - view.rightward[i] + view.upward[i] + (across[i] + down[i]) / 2;
        }
        program_.run("light_beams", program_.over(memory.reduced),
                     {memory.beams(), memory.reduced, memory.distances(), view.eye, first, across, down,
                      parameters_.real("dust")});
    }

    /// The exposure stays on the device, so the host never waits for it.
    void set_exposure(const Frame& frame) {
        const std::size_t pixels = memory_->reduced.pixels();
        program_.run(
            "count_light", {32 * bins}, {bins / 2},
            {histogram_(), Local{bins * sizeof(cl_uint)}, memory_->colours(), memory_->beams(), pixels});
        const double share =
            adapted_at_
                ? 1 - std::exp(-parameters_.real("adaptation") * std::abs(frame.seconds - *adapted_at_))
                : 1;
        program_.run("adapt", {1}, {1}, {exposure_(), histogram_(), pixels, share});
        adapted_at_ = frame.seconds;
    }

    void spread_haze(Size size) {
        const HdrMemory& memory = *memory_;
        const Grid grid = one_pixel_each(memory.reduced);
        program_.run("blur_across", grid,
                     {memory.glare(), memory.soft_beams(), memory.reduced, memory.colours(), memory.beams()});
        program_.run("blur_down", grid, {memory.haze(), memory.reduced, memory.glare(), memory.soft_beams()});
        program_.run("widen", one_pixel_each({row_stride(size.width), memory.reduced.height}),
                     {memory.haze_rows(), size, memory.haze(), memory.reduced, memory.shrink});
    }

    Session& session_;
    const Gl& gl_;
    const Parameters& parameters_;
    Hall hall_;
    Program program_;
    cl::Buffer histogram_, exposure_;
    SharedPicture picture_;
    std::unique_ptr<HdrMemory> memory_;
    std::optional<double> adapted_at_;
    float yaw_ = 0;
    float pitch_ = 0;
};

}  // namespace

const SceneInfo& hdr_scene() {
    static const SceneInfo info{
        .name = "hdr",
        .summary = "GL renders half floats and depth; OpenCL adds sunbeams and sets the exposure",
        .parameters = {{"dust", "in the air, which shows the beams", Parameter::Reals{0, 1}, "0.12"},
                       {"adaptation", "how fast the exposure follows the light, per second",
                        Parameter::Reals{0, 20}, "1.5"},
                       {"stops", "added to the exposure", Parameter::Reals{-4, 4}, "0"}},
        .make_scene = scene_of<Hdr>,
    };
    return info;
}

}  // namespace clgl
