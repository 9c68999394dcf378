// Scene `volume`: the renderer has 3D textures of its own, which it ray-marches. It lends them to OpenCL,
// which fills them from a simulation.
#include <fmt/core.h>

#include <limits>

#include "device_memory.hpp"
#include "embedded/volume.cl.hpp"
#include "embedded/volume.frag.hpp"
#include "gl_state.hpp"
#include "orbit.hpp"

namespace clgl {
namespace {

// A fan of `corners` that faces the camera, and whose sides are `reach` from the origin.
constexpr std::string_view fan_vertices = R"(
    uniform int corners;
    uniform float reach;
    flat out vec3 eye, key_light;
    out vec3 ray;
    vec3 unturned(vec3 v) {
        v.yz = rotated(v.yz, -orbit.y);
        v.zx = rotated(v.zx, -orbit.x);
        return v;
    }
    void main() {
        float half_angle = 3.1415927 / float(corners);
        vec2 corner = rotated(vec2(reach / cos(half_angle), 0.0), 2.0 * half_angle * float(gl_VertexID));
        gl_Position = vec4(corner * lens / orbit.z, 0.0, 1.0);
        eye = unturned(vec3(0.0, 0.0, orbit.z));
        ray = unturned(vec3(corner, -orbit.z));
        key_light = unturned(vec3(-0.48, 0.64, 0.6));
    })";

std::string marching_shader(bool marches) {
    return fmt::format("#version 330 core\n#define MARCH {:d}\n{}", marches, embedded::volume_frag);
}

/// As any renderer would make it: clgl has no part in this.
GlTexture cube_texture(const Gl& gl, GLint format, int side) {
    GlTexture texture(gl);
    gl.BindTexture(GL_TEXTURE_3D, texture.name());
    gl.TexImage3D(GL_TEXTURE_3D, 0, format, side, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        gl.TexParameteri(GL_TEXTURE_3D, filter, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        gl.TexParameteri(GL_TEXTURE_3D, axis, GL_CLAMP_TO_EDGE);
    gl.BindTexture(GL_TEXTURE_3D, 0);
    return texture;
}

class Volume final : public Scene {
public:
    explicit Volume(const SceneSetup& setup)
        : gl_(setup.gl),
          parameters_(setup.parameters),
          side_(parameters_.integer("side")),
          queue_(setup.session.queue(), true),
          program_(setup.session, std::string(embedded::volume_cl),
                   {.storage = Storage::buffer, .name = "volume.cl"}),
          now_{empty_field(setup.session), empty_field(setup.session)},
          next_{empty_field(setup.session), empty_field(setup.session)},
          coral_texture_(cube_texture(gl_, GL_R32F, side_)),
          surface_texture_(cube_texture(gl_, GL_RGBA8, side_)),
          coral_(setup.session, GL_TEXTURE_3D, coral_texture_.name()),
          surface_(setup.session, GL_TEXTURE_3D, surface_texture_.name()),
          described_(empty_field(setup.session)),
          no_vertices_(gl_),
          backdrop_(gl_, Orbit::shader(fan_vertices), marching_shader(false)),
          marcher_(gl_, Orbit::shader(fan_vertices), marching_shader(true)) {
        run_on_cells("sow", {now_.food(), now_.coral(), side_, parameters_.integer("seed")});
        // The first frame shows coral, not the blocks that were sown.
        simulate(64, 0);
    }

    void enqueue(const Frame& frame) override {
        camera_.follow(frame);
        camera_.distance = std::max(camera_.distance, 1.3F);
        seconds_ = frame.seconds;
        if (!frame.paused) simulate(parameters_.integer("steps"), frame.seconds);
        run_on_cells("describe", {described_(), now_.coral(), side_});

        // Copies, because writing a 3D image is an extension, and on a CPU a call for each cell.
        const AcquiredSet held({{coral_, Access::write}, {surface_, Access::write}});
        const auto side = static_cast<std::size_t>(side_);
        queue_.enqueueCopyBufferToImage(now_.coral, cl::Image3D(held[0].memory(), true),
                                        side * side * sizeof(float), {0, 0, 0}, {side, side, side});
        queue_.enqueueCopyBufferToImage(described_, cl::Image3D(held[1].memory(), true), 0, {0, 0, 0},
                                        {side, side, side});
    }

    Shared* output() override { return nullptr; }

    void draw(const Canvas& canvas) override {
        const PlainDrawing plain(gl_, no_vertices_.name());
        draw_fan(backdrop_, canvas, 4,
                 camera_.distance * std::hypot(1.0F * canvas.size.width / canvas.size.height, 1.0F));
        // Only the pixels within the ball's outline pay for marching.
        bind_textures(coral_texture_.name(), surface_texture_.name());
        constexpr float bound = 0.93F;
        draw_fan(marcher_, canvas, 24, camera_.distance * std::tan(std::asin(bound / camera_.distance)));
        bind_textures(0, 0);
    }

private:
    struct Chemicals {
        cl::Buffer food, coral;
    };

    [[nodiscard]] cl::Buffer empty_field(const Session& session) const {
        const std::size_t bytes = sizeof(float) * side_ * side_ * (side_ + 2);
        cl::Buffer field = device_buffer(session, bytes);
        queue_.enqueueFillBuffer(field, 0.0F, 0, bytes);
        return field;
    }

    void run_on_cells(const char* kernel, std::initializer_list<Argument> arguments) {
        program_.run(kernel, {side_, side_, side_}, {}, arguments);
    }

    void simulate(int steps, double seconds) {
        constexpr double tilt = 0.003;
        const double turn = 0.35 * seconds;
        for (int step = 0; step < steps; ++step) {
            run_on_cells("react",
                         {next_.food(), next_.coral(), now_.food(), now_.coral(), side_,
                          parameters_.real("feed"), parameters_.real("kill"), tilt * 0.8 * std::sin(turn),
                          tilt * std::cos(turn), tilt * 0.6 * std::sin(turn)});
            std::swap(now_, next_);
        }
    }

    void bind_textures(GLuint coral, GLuint surface) const {
        gl_.ActiveTexture(GL_TEXTURE1);
        gl_.BindTexture(GL_TEXTURE_3D, surface);
        gl_.ActiveTexture(GL_TEXTURE0);
        gl_.BindTexture(GL_TEXTURE_3D, coral);
    }

    void draw_fan(const GlProgram& program, const Canvas& canvas, int corners, float reach) const {
        const UsedProgram used(gl_, program.name());
        Orbit turning = camera_;
        turning.yaw += static_cast<float>(0.2 * seconds_);
        turning.set_uniforms(gl_, program, canvas.size, canvas.up());
        gl_.Uniform1i(program.uniform("corners"), corners);
        gl_.Uniform1f(program.uniform("reach"), reach);
        gl_.Uniform1i(program.uniform("surface"), 1);
        gl_.Uniform1f(program.uniform("stride"), 2.5F / static_cast<float>(side_));
        gl_.DrawArrays(GL_TRIANGLE_FAN, 0, corners);
    }

    const Gl& gl_;
    const Parameters& parameters_;
    int side_;
    cl::CommandQueue queue_;
    Program program_;
    Chemicals now_, next_;
    GlTexture coral_texture_, surface_texture_;
    AdoptedTexture coral_, surface_;
    cl::Buffer described_;
    GlVertexArray no_vertices_;
    GlProgram backdrop_, marcher_;
    Orbit camera_{.pitch = 0.3F, .distance = 2.25F};
    double seconds_ = 0;
};

}  // namespace

const SceneInfo& volume_scene() {
    static const SceneInfo info{
        .name = "volume",
        .summary = "coral grows in 3D textures that GL ray-marches; drag to orbit, wheel to zoom",
        .parameters = {{"side", "of the cube, in cells", Parameter::Integers{16, 256}, "72", true,
                        // A step is bound by memory, and there may be 16 in a frame.
                        [](double operations, Size) { return std::cbrt(operations / (16 * 200)); }},
                       {"steps", "of the simulation in each frame", Parameter::Integers{1, 16}, "6"},
                       {"feed", "how fast the food returns", Parameter::Reals{0.024F, 0.05F}, "0.032"},
                       {"kill", "how fast the coral dies", Parameter::Reals{0.058F, 0.068F}, "0.0635"},
                       {"seed", "scatters the first coral",
                        Parameter::Integers{0, std::numeric_limits<int>::max()}, "1", true}},
        .make_scene = scene_of<Volume>,
        .result = SceneInfo::Result::adopted_textures,
    };
    return info;
}

}  // namespace clgl
