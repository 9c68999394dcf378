// shader_benchmark FILE...: times each shade() through clgl, and the same text as a GLSL fragment shader, and
// compares the pictures. Both draw into one framebuffer, and finish each frame before the next.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <regex>

#include "gl_objects.hpp"
#include "headless_context.hpp"
#include "shade_runner.hpp"

namespace clgl::test {
namespace {

using Clock = std::chrono::steady_clock;
constexpr Size frame_size{1280, 720};

constexpr const char* vertex_shader = R"(#version 450
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";

constexpr const char* glsl_prelude = R"(#version 450
#define GLSL
#define constant const
#define input picture
#define fabs abs
#define fmin min
#define fmax max
#define atan2 atan
#define rsqrt inversesqrt
#define powr pow
#define as_uint floatBitsToUint
#define as_float uintBitsToFloat
#define fmod(x, y) ((x) - (y) * trunc((x) / (y)))
#define sincos(x, cosine) (cosine = cos(x), sin(x))
#define M_PI_F 3.14159265
struct Frame { ivec2 size; int index; float time; };
struct Input { ivec2 size; };
uniform Frame the_frame;
uniform Input the_input;
uniform sampler2D the_picture;
vec4 input_at(Input p, ivec2 at) { return texelFetch(the_picture, clamp(at, ivec2(0), p.size - 1), 0); }
vec4 shade(ivec2 pixel, Frame frame, Input p);
out vec4 the_colour;
void main() { the_colour = shade(ivec2(gl_FragCoord.xy), the_frame, the_input); }
)";

/// Enough of a translation for the shaders beside this file.
std::string as_glsl(std::string text) {
    for (const auto& [pattern, replacement] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"(#line .*|\b(native|half|fast|convert)_)", ""},
             {R"(\(((float|int|uint)[234]?)\)\()", "$1("},
             {R"(\bfloat([234])\b)", "vec$1"},
             {R"(\b(i|u)i?nt([234])\b)", "$1vec$2"},
             {R"(typedef struct (\{[^}]*\}) (\w+);)", "struct $2 $1;"},
             {R"((\w+)\* (\w+))", "inout $1 $2"},
             {R"(([ (])[*&](\w))", "$1$2"},
             {"->", "."}}) {
        text = std::regex_replace(text, std::regex(pattern), replacement);
    }
    return glsl_prelude + text;
}

struct Timing {
    std::vector<double> wall_ms;
    double cpu_ms = 0;

    void add(const Gl& gl, const auto& draw) {
        const std::clock_t cpu_start = std::clock();
        const auto start = Clock::now();
        draw();
        gl.Finish();
        wall_ms.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        cpu_ms += 1000.0 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
    }
    double median() {
        std::ranges::sort(wall_ms);
        return wall_ms[wall_ms.size() / 2];
    }
};

std::vector<std::uint8_t> read_framebuffer(const Gl& gl) {
    std::vector<std::uint8_t> rgba(frame_size.pixels() * 4);
    gl.ReadPixels(0, 0, frame_size.width, frame_size.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    return rgba;
}

/// False if the pictures do not match.
bool compare(const Gl& gl, Session& session, const std::filesystem::path& path) {
    const KernelFile file = read_kernel_file(path);
    const GlProgram twin(gl, vertex_shader, as_glsl(file.source));
    const auto draw_glsl = [&] {
        gl.UseProgram(twin.name());
        gl.Uniform2i(twin.uniform("the_frame.size"), frame_size.width, frame_size.height);
        gl.Uniform1f(twin.uniform("the_frame.time"), shade_time);
        gl.Uniform2i(twin.uniform("the_input.size"), input_size.width, input_size.height);
        gl.DrawArrays(GL_TRIANGLES, 0, 3);
    };
    SharedPicture picture(session, frame_size);
    std::optional<ShadeRunner> runner;
    const auto draw_opencl = [&] {
        if (!runner) runner.emplace(session, file);
        runner->paint(picture.acquire());
        picture.draw(RowOrder::top_first);
    };

    draw_glsl();
    const auto expected = read_framebuffer(gl);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    Timing first;
    first.add(gl, draw_opencl);
    const double percent = differing_percent(expected, read_framebuffer(gl), 2);

    Timing glsl;
    Timing opencl;
    for (const auto end = Clock::now() + std::chrono::milliseconds(400);
         glsl.wall_ms.size() < 3 || Clock::now() < end;) {
        glsl.add(gl, draw_glsl);
        opencl.add(gl, draw_opencl);
    }
    fmt::print("{:<12} {:8.2f} {:8.2f} {:7.2f}x {:11.2f}x {:9.3f}% {:13.2f}\n{}", path.stem().string(),
               glsl.median(), opencl.median(), glsl.median() / opencl.median(), glsl.cpu_ms / opencl.cpu_ms,
               percent, first.median() / 1000, runner.value().program.warnings());
    std::fflush(stdout);
    // Rounding moves the edges of a fractal or a shadow by a pixel here and there.
    return percent < 1;
}

int run(std::span<char* const> files) {
    const HeadlessContext context;
    const Gl gl;
    Session session;
    const auto texture_of = [&](Size size, GLenum layout, const void* pixels) {
        GlTexture texture(gl);
        gl.BindTexture(GL_TEXTURE_2D, texture.name());
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.width, size.height, 0, layout, GL_UNSIGNED_BYTE,
                      pixels);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        return texture;
    };
    const GlTexture target = texture_of(frame_size, GL_BGRA, nullptr);  // As a window's is.
    const GlTexture input = texture_of(input_size, GL_RGBA, input_pixels().data());
    const GlFramebuffer framebuffer(gl);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.name(), 0);
    gl.Viewport(0, 0, frame_size.width, frame_size.height);
    const GlVertexArray no_vertices(gl);
    gl.BindVertexArray(no_vertices.name());

    fmt::print(
        "{} beside {}\nshader        GLSL ms  clgl ms    speed  by CPU time  differing  first frame s\n",
        session.device().name, gl.renderer());
    bool all_match = true;
    for (const char* file : files) all_match &= compare(gl, session, file);
    return all_match ? 0 : 1;
}

}  // namespace
}  // namespace clgl::test

int main(int argc, char** argv) try {
    return clgl::test::run(std::span(argv, argc).subspan(1));
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
