// Scene `nbody`: OpenCL moves the bodies and writes a shared vertex buffer, which GL draws as points.
#include <fmt/core.h>

#include <limits>

#include "device_memory.hpp"
#include "embedded/nbody.cl.hpp"
#include "galaxies.hpp"
#include "gl_state.hpp"
#include "orbit.hpp"

namespace clgl {
namespace {

constexpr std::string_view star_vertices = R"(
    layout(location = 0) in vec4 star;
    uniform float brightness;
    flat out vec3 light;
    void main() {
        gl_Position = projected(star.xyz);
        vec3 rim = star.w > 0.0 ? vec3(0.25, 0.5, 1.0) : vec3(1.0, 0.35, 0.2);
        light = brightness * mix(vec3(0.7, 0.6, 0.45), rim, min(abs(star.w) * 2.0, 1.0));
    })";
constexpr std::string_view star_pixels = R"(#version 330 core
    flat in vec3 light;
    out vec4 colour;
    void main() {
        vec2 offset = gl_PointCoord * 2.0 - 1.0;
        float glow = max(1.0 - dot(offset, offset), 0.0);
        colour = vec4(light * glow * glow, 1.0);
    })";

class NBody final : public Scene {
public:
    explicit NBody(const SceneSetup& setup)
        : gl_(setup.gl),
          count_(setup.parameters.integer("bodies")),
          padded_((count_ + tile - 1) / tile * tile),
          program_(setup.session, std::string(embedded::nbody_cl),
                   {.wide = true,
                    // Without it, a GPU spends three more instructions on each inverse root.
                    .compiler_options = fmt::format("-cl-denorms-are-zero -DTILE={} -DSOFTENING={}f", tile,
                                                    Galaxies::softening)}),
          vertices_(setup.session, padded_ * sizeof(cl_float4), setup.frames_in_flight),
          vertex_array_(gl_),
          stars_(gl_, Orbit::shader(star_vertices), star_pixels) {
        // Bodies without mass fill the last tile. They are not drawn.
        Galaxies start(count_, setup.parameters.integer("seed"));
        start.bodies.resize(padded_);
        start.velocities.resize(padded_);
        bodies_ = device_buffer(setup.session, vertices_.bytes(), start.bodies.data());
        moved_ = device_buffer(setup.session, vertices_.bytes());
        velocities_ = device_buffer(setup.session, vertices_.bytes(), start.velocities.data());
    }

    void enqueue(const Frame& frame) override {
        camera_.follow(frame);
        const int lanes = program_.lanes();
        const Grid grid{{padded_ / lanes, 1}, {lanes == 1 ? tile : 1, 1}};
        program_.run("move_bodies", grid,
                     {vertices_.acquire(), moved_(), bodies_(), velocities_(), frame.paused ? 0 : padded_,
                      frame.paused ? 0 : Galaxies::time_step});
        std::swap(bodies_, moved_);
    }

    Shared* output() override { return &vertices_; }

    void draw(const Canvas& canvas) override {
        gl_.ClearBufferfv(GL_COLOR, 0, std::array{0.0F, 0.0F, 8.0F / 255, 1.0F}.data());
        const PlainDrawing plain(gl_, vertex_array_.name());
        const UsedProgram used(gl_, stars_.name());
        camera_.set_uniforms(gl_, stars_, canvas.size, canvas.up());
        // The more stars, the fainter each, or the galaxies would be white all over.
        gl_.Uniform1f(stars_.uniform("brightness"), std::min(std::pow(4096.0F / count_, 0.7F), 1.0F));
        gl_.PointSize(std::clamp(canvas.size.height / 180.0F, 3.0F, 4.0F));

        // The buffer and the offset differ from frame to frame, and from strategy to strategy.
        const GlBufferRange range = vertices_.gl_buffer();
        gl_.BindBuffer(GL_ARRAY_BUFFER, range.name);
        gl_.VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, reinterpret_cast<const void*>(range.offset));
        gl_.BindBuffer(GL_ARRAY_BUFFER, 0);
        gl_.EnableVertexAttribArray(0);

        // Light adds up in any order, so there is nothing to sort and no need for depth.
        gl_.Enable(GL_BLEND);
        gl_.BlendFunc(GL_ONE, GL_ONE);
        gl_.DrawArrays(GL_POINTS, 0, count_);
        gl_.Disable(GL_BLEND);
    }

private:
    static constexpr int tile = 128;

    const Gl& gl_;
    int count_;
    int padded_;
    Program program_;
    SharedBuffer vertices_;
    cl::Buffer bodies_, moved_, velocities_;
    GlVertexArray vertex_array_;
    GlProgram stars_;
    Orbit camera_{.pitch = 0.9F, .distance = 4.6F};
};

}  // namespace

const SceneInfo& nbody_scene() {
    static const SceneInfo info{
        .name = "nbody",
        .summary = "two galaxies collide in a shared vertex buffer; drag to orbit, wheel to zoom",
        .parameters = {{"bodies", "each pulls on every other", Parameter::Integers{1, 1 << 20}, "4096", true,
                        [](double operations, Size) { return std::sqrt(operations / 20); }},
                       {"seed", "scatters the stars", Parameter::Integers{0, std::numeric_limits<int>::max()},
                        "1", true}},
        .make_scene = scene_of<NBody>,
        .result = SceneInfo::Result::vertices,
    };
    return info;
}

}  // namespace clgl
