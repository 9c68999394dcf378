// library_benchmark egl|glx [WORDS]: times each way of sharing on the same kernel, with the same GL reader
// and, unless said, one frame in flight. WORDS keeps only the workloads whose name holds them.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <clgl/clgl.hpp>
#include <cstring>
#include <functional>

#include "cl_program.hpp"
#include "display.hpp"
#include "gl_state.hpp"

namespace clgl {
namespace {

enum class Reader { none, compute, triangle };

struct Workload {
    const char* name;
    GLenum target;
    GLenum format;
    std::size_t pixel_size;
    Size size;
    int depth = 1;
    int count = 1;

    [[nodiscard]] std::size_t bytes() const { return size.pixels() * depth * pixel_size * count; }
};

constexpr const char* plain_source = R"(
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#define COLOUR (float4)(get_global_id(0) / 2048.0f, get_global_id(1) / 2048.0f, (frame & 255) / 255.0f, 1)
kernel void flat(write_only image2d_t out, int frame) {
    write_imagef(out, (int2)(get_global_id(0), get_global_id(1)), COLOUR);
}
kernel void solid(write_only image3d_t out, int frame) {
    write_imagef(out, (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0), COLOUR);
})";
constexpr const char* picture_source = R"(
kernel void flat(OutPicture out, int2 size, int frame) {
    const int2 p = this_pixel();
    put_pixel(out, size, p, (float4)(p.x / 2048.0f, p.y / 2048.0f, (frame & 255) / 255.0f, 1));
})";

/// Reads every texel of a texture, or of a volume's first slice, into the canvas.
class TextureReader {
public:
    TextureReader(const Display& display, const Workload& work, Reader kind)
        : gl_(display.gl()), work_(work), kind_(kind), no_vertices_(gl_), output_(gl_) {
        const bool volume = work.target == GL_TEXTURE_3D;
        const std::string source = fmt::format(
            "#version 430\nuniform sampler{} source;\n#define FETCH(p) texelFetch(source, {}, 0)\n",
            volume ? "3D" : "2D", volume ? "ivec3(p, 0)" : "p");
        if (kind == Reader::compute) {
            program_.emplace(gl_, source +
                                      "layout(local_size_x = 32, local_size_y = 8) in;"
                                      "layout(rgba8) uniform writeonly image2D target;"
                                      "void main() { ivec2 p = ivec2(gl_GlobalInvocationID); "
                                      "imageStore(target, p, FETCH(p)); }");
            gl_.BindTexture(GL_TEXTURE_2D, output_.name());
            gl_.TexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, work.size.width, work.size.height);
            gl_.BindImageTexture(0, output_.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
        } else if (kind == Reader::triangle) {
            program_.emplace(
                gl_,
                "#version 330\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 "
                "? 3 : -1, 0, 1); }",
                source + "out vec4 colour; void main() { colour = FETCH(ivec2(gl_FragCoord)); }");
            display.canvas().bind();
            gl_.BindVertexArray(no_vertices_.name());
        }
    }

    void read(GLuint texture) const {
        if (!program_) return;
        const UsedProgram used(gl_, program_->name());
        const BoundTexture bound(gl_, work_.target, texture);
        if (kind_ == Reader::triangle) return gl_.DrawArrays(GL_TRIANGLES, 0, 3);
        gl_.DispatchCompute(work_.size.width / 32, work_.size.height / 8, 1);
    }

private:
    const Gl& gl_;
    const Workload& work_;
    Reader kind_;
    GlVertexArray no_vertices_;
    GlTexture output_;
    std::optional<GlProgram> program_;
};

/// Times the rows of one workload. With no reader there is no kernel either, which leaves the hand-over.
class Table {
public:
    Table(Display& display, Session& session, const Workload& work, Reader reader)
        : gl_(display.gl()),
          session_(session),
          work_(work),
          with_kernel_(reader != Reader::none),
          reader_(display, work, reader),
          context_(session.context(), true),
          queue_(session.queue(), true),
          kernel_(build_program(context_, cl::Device(session.device().id, true), plain_source),
                  work.depth > 1 ? "solid" : "flat") {}

    void time_memcpy() {
        std::vector<char> one(work_.bytes(), 1), other(work_.bytes());
        time("two memcpys", [&] {
            std::memcpy(other.data(), one.data(), one.size());
            std::memcpy(one.data(), other.data(), one.size());
        });
    }

    void time_khronos() {
        const std::vector<GlTexture> textures = make_textures();
        std::vector<cl::Memory> images;
        images.reserve(textures.size());
        for (const GlTexture& texture : textures)
            images.push_back(cl::ImageGL(context_, CL_MEM_READ_WRITE, work_.target, 0, texture.name()));
        for (const bool finishes : {true, false}) {
            time(fmt::format("{}, {}", session_.device().sharing == Sharing::native ? "native" : "layer",
                             finishes ? "with finishes" : "cl_khr_gl_event"),
                 [&] {
                     if (finishes) gl_.Finish();
                     queue_.enqueueAcquireGLObjects(&images);
                     for (const cl::Memory& image : images) launch(image());
                     queue_.enqueueReleaseGLObjects(&images);
                     if (finishes) queue_.finish();
                     for (const GlTexture& texture : textures) reader_.read(texture.name());
                 });
        }
    }

    void time_adopted(const char* name, Access access, bool immutable = true) {
        const std::vector<GlTexture> textures = make_textures(immutable);
        std::vector<AdoptedTexture> adopted;
        std::vector<Claim> claims;
        adopted.reserve(textures.size());
        claims.reserve(textures.size());
        for (const GlTexture& texture : textures)
            claims.push_back({adopted.emplace_back(session_, work_.target, texture.name()), access});
        time(name, [&] {
            {
                const AcquiredSet held(claims);
                for (std::size_t i = 0; i < held.size(); ++i) launch(held[i].memory());
            }
            for (const GlTexture& texture : textures) reader_.read(texture.name());
        });
    }

    void time_pictures() {
        Program program(session_, picture_source);
        std::vector<SharedPicture> pictures;
        std::vector<Claim> claims;
        pictures.reserve(work_.count);
        claims.reserve(work_.count);
        for (int i = 0; i < work_.count; ++i)
            claims.push_back({pictures.emplace_back(session_, work_.size), Access::write});
        const auto read_all = [&] {
            for (SharedPicture& picture : pictures) reader_.read(picture.texture());
        };
        time("SharedPicture", [&] {
            for (SharedPicture& picture : pictures) program.paint("flat", picture.acquire(), frame_);
            read_all();
        });
        if (work_.count == 1) return;
        time("SharedPicture, as a set", [&] {
            {
                const AcquiredSet held(claims);
                for (std::size_t i = 0; i < held.size(); ++i) program.paint("flat", held[i], frame_);
            }
            read_all();
        });
    }

    /// Only its second time means anything, since its frames come in batches.
    void time_pictures_in_flight() {
        Program program(session_, picture_source);
        std::vector<SharedPicture> pictures;
        pictures.reserve(work_.count);
        for (int i = 0; i < work_.count; ++i) pictures.emplace_back(session_, work_.size, 3);
        time("SharedPicture, 3 in flight", [&] {
            while (pictures.front().wants_frame()) {
                for (SharedPicture& picture : pictures) program.paint("flat", picture.acquire(), frame_);
            }
            for (SharedPicture& picture : pictures) {
                picture.advance();
                reader_.read(picture.texture());
            }
        });
    }

private:
    [[nodiscard]] std::vector<GlTexture> make_textures(bool immutable = true) const {
        std::vector<GlTexture> textures;
        for (int i = 0; i < work_.count; ++i) {
            const BoundTexture bound(gl_, work_.target, textures.emplace_back(gl_).name());
            const auto [width, height] = work_.size;
            gl_.TexParameteri(work_.target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            if (!immutable) {
                work_.depth > 1 ? gl_.TexImage3D(work_.target, 0, work_.format, width, height, work_.depth, 0,
                                                 GL_RGBA, GL_FLOAT, nullptr)
                                : gl_.TexImage2D(work_.target, 0, work_.format, width, height, 0, GL_RGBA,
                                                 GL_FLOAT, nullptr);
            } else {
                work_.depth > 1 ? gl_.TexStorage3D(work_.target, 1, work_.format, width, height, work_.depth)
                                : gl_.TexStorage2D(work_.target, 1, work_.format, width, height);
            }
        }
        gl_.Finish();
        return textures;
    }

    void launch(cl_mem image) {
        if (!with_kernel_) return;
        kernel_.setArg(0, sizeof(cl_mem), &image);
        kernel_.setArg(1, frame_);
        queue_.enqueueNDRangeKernel(kernel_, cl::NullRange,
                                    cl::NDRange(work_.size.width, work_.size.height, work_.depth),
                                    {32, 8, 1});
    }

    /// A quarter of a second each way, after three frames to warm up: the median frame with a glFinish after
    /// each, and the mean with none, where the host may run ahead.
    void time(const std::string& name, const std::function<void()>& frame) {
        using Clock = std::chrono::steady_clock;
        const auto since = [](Clock::time_point begin) {
            return std::chrono::duration<double, std::milli>(Clock::now() - begin).count();
        };
        constexpr double duration = 250;
        for (frame_ = -3; frame_ < 0; ++frame_) frame();
        gl_.Finish();
        std::vector<double> times;
        for (const auto start = Clock::now(); frame_ < 5 || since(start) < duration; ++frame_) {
            const auto begin = Clock::now();
            frame();
            gl_.Finish();
            times.push_back(since(begin));
        }
        std::ranges::sort(times);
        const auto start = Clock::now();
        for (std::size_t i = 0; i < times.size(); ++i, ++frame_) frame();
        gl_.Finish();
        fmt::print("  {:<28}{:9.3f} ms {:9.3f} ms unfinished\n", name, times[times.size() / 2],
                   since(start) / static_cast<double>(times.size()));
    }

    const Gl& gl_;
    Session& session_;
    const Workload& work_;
    bool with_kernel_;
    TextureReader reader_;
    cl::Context context_;
    cl::CommandQueue queue_;
    cl::Kernel kernel_;
    int frame_ = 0;
};

void run(WindowSystem system, std::string_view wanted) {
    Display display({{.size = {8, 8}, .system = system}, true});
    Session session;
    fmt::print("{} with {} on {}, by {}\n", session.device().name, display.gl().renderer(),
               display.gl().binding().name, session.strategy().name);
    // On a CPU the kernel and the reader would hide everything else.
    const std::vector readers = display.gl().is_software() ? std::vector{Reader::none}
                                                           : std::vector{Reader::compute, Reader::triangle};
    for (const Workload& work :
         {Workload{"1920x1080 RGBA8", GL_TEXTURE_2D, GL_RGBA8, 4, {1920, 1080}},
          Workload{"eight of 1920x1080 RGBA8", GL_TEXTURE_2D, GL_RGBA8, 4, {1920, 1080}, 1, 8},
          Workload{"3840x2160 RGBA8", GL_TEXTURE_2D, GL_RGBA8, 4, {3840, 2160}},
          Workload{"3840x2160 RGBA32F", GL_TEXTURE_2D, GL_RGBA32F, 16, {3840, 2160}},
          Workload{"256x256x256 R32F", GL_TEXTURE_3D, GL_R32F, 4, {256, 256}, 256},
          Workload{"64x64 RGBA8", GL_TEXTURE_2D, GL_RGBA8, 4, {64, 64}}}) {
        display.draw_offscreen(work.size);
        for (const Reader reader : readers) {
            const std::string title =
                fmt::format("{}, {}", work.name,
                            std::array{"the hand-over alone", "read by a compute shader",
                                       "read by a triangle"}[static_cast<int>(reader)]);
            if (title.find(wanted) == std::string::npos) continue;
            fmt::print("{}\n", title);
            Table table(display, session, work, reader);
            if (reader == Reader::none) table.time_memcpy();
            if (session.device().sharing != Sharing::none) table.time_khronos();
            table.time_adopted("AdoptedTexture, read_write", Access::read_write);
            table.time_adopted("AdoptedTexture, write", Access::write);
            table.time_adopted("read_write, by glTexImage", Access::read_write, false);
            if (reader == Reader::none || work.format != GL_RGBA8) continue;
            table.time_pictures();
            table.time_pictures_in_flight();
        }
    }
}

}  // namespace
}  // namespace clgl

int main(int count, char** arguments) {
    const bool glx = count > 1 && std::string_view(arguments[1]) == "glx";
    clgl::run(glx ? clgl::WindowSystem::glx : clgl::WindowSystem::egl, count > 2 ? arguments[2] : "");
}
