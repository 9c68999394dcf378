// What an acquire and a release of 1920x1080 RGBA8 pixels cost, beside memcpy. Medians, in milliseconds.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "cl_devices.hpp"
#include "device_match.hpp"
#include "gl_objects.hpp"
#include "headless_context.hpp"
#include "sharing_layer_ext.hpp"

namespace {

using namespace clgl;

constexpr int width = 1920;
constexpr int height = 1080;
constexpr size_t bytes = size_t{4} * width * height;
constexpr int rounds = 200;
constexpr int batch = 20;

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

double round_trip(const cl::CommandQueue& queue, const std::vector<cl::Memory>& objects) {
    return milliseconds([&] {
        queue.enqueueAcquireGLObjects(&objects);
        queue.enqueueReleaseGLObjects(&objects);
        queue.finish();
    });
}

void measure(const Gl& gl, const DeviceEntry& entry) {
    const cl::Context context(entry.device, sharing_properties(gl.binding(), entry.platform()).data());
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
        // Short batches, so that both meet the same load, each with its own memory in the cache.
        for (int first = 0; first < rounds; first += batch) {
            std::generate_n(&shared[first], batch, [&] { return round_trip(queue, objects); });
            std::generate_n(&plain[first], batch, [&] {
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

/// The cost of one acquire and release should grow no faster than the number of objects.
void measure_many(const Gl& gl, const DeviceEntry& entry) {
    const cl::Context context(entry.device, sharing_properties(gl.binding(), entry.platform()).data());
    const cl::CommandQueue queue(context, entry.device);
    std::vector<GlBuffer> buffers;
    std::vector<cl::Memory> objects;
    for (const size_t count : {100, 1000, 10'000}) {
        while (objects.size() < count) {
            gl.BindBuffer(GL_ARRAY_BUFFER, buffers.emplace_back(gl).name());
            gl.BufferData(GL_ARRAY_BUFFER, 256, nullptr, GL_STREAM_DRAW);
            objects.push_back(cl::BufferGL(context, CL_MEM_READ_WRITE, buffers.back().name()));
        }
        std::vector<double> times(7);
        std::ranges::generate(times, [&] { return round_trip(queue, objects); });
        fmt::print("  {:<24}{:6.3f}\n", fmt::format("{} small buffers", count), median(times));
    }
}

}  // namespace

int main() {
    const HeadlessContext headless;
    const Gl gl;
    for (const DeviceEntry& entry : list_devices()) {
        measure(gl, entry);
        measure_many(gl, entry);
    }
}
