// What an acquire and a release of 1920x1080 RGBA8 pixels cost, beside memcpy. Medians, in milliseconds.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "cl_devices.hpp"
#include "gl_objects.hpp"
#include "headless_context.hpp"
#include "sharing_layer_ext.hpp"

namespace {

using namespace clgl;

constexpr int width = 1920;
constexpr int height = 1080;
constexpr size_t bytes = size_t{4} * width * height;
constexpr int rounds = 200;
constexpr int turn = 20;

template <typename Work>
double milliseconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void measure(const Gl& gl, const DeviceEntry& entry) {
    const std::array<cl_context_properties, 5> properties{CL_GL_CONTEXT_KHR, gl.binding().context,
                                                          CL_EGL_DISPLAY_KHR, gl.binding().display, 0};
    const cl::Context context(entry.device, properties.data());
    const cl::CommandQueue queue(context, entry.device);
    std::vector<char> here(bytes, 1);
    std::vector<char> there(bytes, 2);
    fmt::print("{} with {}\n", entry.name, gl.renderer());

    const auto report = [&](const char* name, const cl::Memory& memory) {
        const std::vector objects{memory};
        cl_ulong before = 0;
        cl_ulong after = 0;
        context.getInfo(query_bytes_copied, &before);
        std::vector<double> shared(rounds);
        std::vector<double> plain(rounds);
        // Short turns, so that both meet the same load, each with its own memory in the cache.
        for (int first = 0; first < rounds; first += turn) {
            std::generate_n(&shared[first], turn, [&] {
                return milliseconds([&] {
                    queue.enqueueAcquireGLObjects(&objects);
                    queue.enqueueReleaseGLObjects(&objects);
                    queue.finish();
                });
            });
            std::generate_n(&plain[first], turn, [&] {
                return milliseconds([&] {
                           std::memcpy(there.data(), here.data(), bytes);
                           std::memcpy(here.data(), there.data(), bytes);
                       }) /
                       2;
            });
        }
        context.getInfo(query_bytes_copied, &after);
        fmt::print("  {:<24}{:6.3f}   copies {}   one memcpy {:.3f}\n", name, median(shared),
                   (after - before) / rounds / bytes, median(plain));
    };
    const GlBuffer buffer(gl);
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer.name());
    gl.BufferData(GL_ARRAY_BUFFER, bytes, here.data(), GL_STREAM_DRAW);
    report("buffer", cl::BufferGL(context, CL_MEM_WRITE_ONLY, buffer.name()));
    for (const GLenum layout : {GL_RGBA, GL_BGRA}) {
        const GlTexture texture(gl);
        gl.BindTexture(GL_TEXTURE_2D, texture.name());
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, layout, GL_UNSIGNED_BYTE, here.data());
        const auto share = [&](cl_mem_flags flags) {
            return cl::ImageGL(context, flags, GL_TEXTURE_2D, 0, texture.name());
        };
        report(layout == GL_RGBA ? "texture" : "texture from BGRA data", share(CL_MEM_WRITE_ONLY));
        if (layout == GL_RGBA) report("texture, read-only", share(CL_MEM_READ_ONLY));
    }
}

}  // namespace

int main() {
    const HeadlessContext headless;
    const Gl gl;
    for (const DeviceEntry& entry : list_devices()) measure(gl, entry);
}
