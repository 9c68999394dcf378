// Scene `postprocess`: from GL to OpenCL and back. GL renders a knot into one shared picture, and
// OpenCL reads it and writes it, with bloom, into another.
#include "device_memory.hpp"
#include "embedded/bloom.cl.hpp"
#include "embedded/planes.h.hpp"
#include "gl_state.hpp"
#include "orbit.hpp"

namespace clgl {
namespace {

// A tube around a trefoil knot, as one triangle strip that needs no vertex buffer.
constexpr int knot_rings = 144;
constexpr int knot_sides = 14;
constexpr std::string_view knot_vertices = R"(
    uniform int rings, sides;
    out vec3 normal;
    out float along;
    const float turn = 6.2831853;
    vec3 knot(float t) { return vec3(rotated(vec2(1.0 + 0.45 * cos(3.0 * t), 0.0), 2.0 * t), 0.5 * sin(3.0 * t)); }
    void main() {
        int pair = gl_VertexID / 2;
        int ring = pair / (sides + 1) + gl_VertexID % 2;
        float t = turn * float(ring % rings) / float(rings);
        float around = turn * float(pair % (sides + 1) % sides) / float(sides);
        vec3 ahead = normalize(knot(t + 0.01) - knot(t - 0.01));
        vec3 aside = normalize(cross(ahead, vec3(0.0, 0.0, 1.0)));
        vec3 outward = aside * cos(around) + cross(ahead, aside) * sin(around);
        gl_Position = projected(knot(t) + 0.2 * outward);
        normal = turned(outward);
        along = float(ring) / float(rings);
    })";
constexpr std::string_view knot_pixels = R"(#version 330 core
    uniform float flow;
    in vec3 normal;
    in float along;
    out vec4 colour;
    void main() {
        vec3 n = normalize(normal);
        float lit = max(dot(n, vec3(-0.48, 0.64, 0.6)), 0.0);
        float gloss = max(dot(n, vec3(-0.268, 0.358, 0.894)) * 25.0 - 24.0, 0.0);
        float rim = (1.0 - n.z) * (1.0 - n.z);
        vec3 metal = vec3(0.05, 0.06, 0.12) + lit * vec3(0.16, 0.22, 0.36) + rim * vec3(0.2, 0.1, 0.3) + gloss * gloss * gloss;
        // Bands of light, blue and orange in turn, run along the tube.
        float band = fract(along * 6.0 - flow);
        vec3 neon = band < 0.5 ? vec3(0.3, 0.9, 1.0) : vec3(1.0, 0.72, 0.25);
        colour = vec4(mix(metal, neon, clamp(8.0 - 60.0 * abs(fract(band * 2.0) - 0.5), 0.0, 1.0)), 1.0);
    })";

class Postprocess final : public Scene {
public:
    explicit Postprocess(const SceneSetup& setup)
        : gl_(setup.gl),
          parameters_(setup.parameters),
          program_(setup.session, std::string(embedded::planes_h).append(embedded::bloom_cl), {.wide = true}),
          rendered_(setup.session, setup.size),
          bloomed_(setup.session, setup.size, setup.frames_in_flight),
          glow_(setup.session),
          spare_(setup.session),
          framebuffer_(gl_),
          depth_(gl_),
          no_vertices_(gl_),
          knot_(gl_, Orbit::shader(knot_vertices), knot_pixels) {}

    void render_input(const Frame& frame) override {
        rendered_.resize(frame.size);
        const BoundFramebuffer bound(gl_, GL_DRAW_FRAMEBUFFER, framebuffer_.name());
        if (std::exchange(depth_size_, frame.size) != frame.size) {
            gl_.BindRenderbuffer(GL_RENDERBUFFER, depth_.name());
            gl_.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, frame.size.width,
                                    frame.size.height);
            gl_.FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                        depth_.name());
        }
        // Attached each time, because a new size or strategy brings a new texture.
        gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 rendered_.edit_texture(), 0);
        gl_.Viewport(0, 0, frame.size.width, frame.size.height);
        draw_knot(frame);
    }

    void enqueue(const Frame& frame) override {
        // The glow has about 180 rows at any size, and so covers the same share of the picture.
        const int shrink = std::max(frame.size.height / 180, 1);
        const Size size{frame.size.width, (frame.size.height + shrink - 1) / shrink};
        const Grid grid = program_.over(size);
        cl_mem glow = glow_.sized(size);
        cl_mem spare = spare_.sized(size);
        constexpr int radius = 12;

        bloomed_.resize(frame.size);
        const Acquired rendered = rendered_.acquire(Access::read);
        program_.run("keep_bright", grid, {spare, size, rendered, frame.size, shrink});
        // The short blur fills the gaps between the taps of the long one.
        program_.run("blur", grid, {glow, size, spare, Size{1, 0}, shrink});
        program_.run("blur", grid, {spare, size, glow, Size{shrink, 0}, radius});
        program_.run("blur", grid, {glow, size, spare, Size{0, 1}, radius});
        program_.paint("add_glow", bloomed_.acquire(), rendered, glow, size, shrink,
                       parameters_.real("strength"));
    }

    Shared* output() override { return &bloomed_; }
    void draw(const Canvas& canvas) override { canvas.show(bloomed_); }

private:
    void draw_knot(const Frame& frame) {
        gl_.ClearBufferfv(GL_COLOR, 0, std::array{4.0F / 255, 4.0F / 255, 12.0F / 255, 1.0F}.data());
        gl_.Clear(GL_DEPTH_BUFFER_BIT);
        const PlainDrawing plain(gl_, no_vertices_.name());
        const UsedProgram used(gl_, knot_.name());
        camera_.follow(frame);
        Orbit turning = camera_;
        turning.yaw += static_cast<float>(0.5 * frame.seconds);
        // A shared picture has its top in row 0, which to GL is upside down.
        turning.set_uniforms(gl_, knot_, frame.size, -1);
        gl_.Uniform1i(knot_.uniform("rings"), knot_rings);
        gl_.Uniform1i(knot_.uniform("sides"), knot_sides);
        gl_.Uniform1f(knot_.uniform("flow"), static_cast<float>(std::fmod(0.4 * frame.seconds, 1)));

        gl_.Enable(GL_DEPTH_TEST);
        gl_.Enable(GL_CULL_FACE);
        gl_.DrawArrays(GL_TRIANGLE_STRIP, 0, knot_rings * (knot_sides + 1) * 2);
        gl_.Disable(GL_CULL_FACE);
        gl_.Disable(GL_DEPTH_TEST);
    }

    const Gl& gl_;
    const Parameters& parameters_;
    Program program_;
    SharedPicture rendered_, bloomed_;
    Plane glow_, spare_;
    GlFramebuffer framebuffer_;
    GlRenderbuffer depth_;
    Size depth_size_;
    GlVertexArray no_vertices_;
    GlProgram knot_;
    Orbit camera_{.pitch = 0.3F, .distance = 4.2F};
};

}  // namespace

const SceneInfo& postprocess_scene() {
    static const SceneInfo info{
        .name = "postprocess",
        .summary = "GL renders a knot, and OpenCL adds bloom; drag to orbit, wheel to zoom",
        .parameters = {{"strength", "of the bloom", Parameter::Reals{0, 4}, "1.5"}},
        .make_scene = scene_of<Postprocess>,
    };
    return info;
}

}  // namespace clgl
