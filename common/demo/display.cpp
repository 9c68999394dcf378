#include "display.hpp"

#include <algorithm>
#include <clgl/clgl.hpp>

#include "cl_devices.hpp"
#include "device_match.hpp"
#include "gl_picture.hpp"
#include "gl_state.hpp"
#include "kernel_cache.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl {
namespace {

DeviceInfo best_device(const DisplayOptions& options) {
    icd::use_loader();
    return rank_devices(options.platform, options.device).front();
}

/// Some drivers answer the query, and then refuse the context.
bool makes_native_context(cl_device_id device) {
    const auto properties = session_properties(Gl().binding(), device);
    const cl::Context context(clCreateContext(properties.data(), 1, &device, nullptr, nullptr, nullptr));
    if (context() == nullptr) return false;
    cl_bool emulated = CL_FALSE;
    if (has_sharing_layer(platform_of(device))) context.getInfo(query_sharing_emulated, &emulated);
    return emulated == CL_FALSE;
}

/// True where the best device's driver offers sharing, but not with the current GL context.
bool sharing_is_withheld(const DisplayOptions& options) {
    const DeviceInfo best = best_device(options);
    if (!best.advertises_sharing) return false;
    if (best.sharing != Sharing::native) return true;
    // A context takes long to make, and `external` does without one that shares.
    if (has_extension(cl::Device(best.id, true), "cl_khr_external_memory_opaque_fd")) return false;
    return !makes_native_context(best.id);
}

bool gl_suits_device(const DisplayOptions& options) {
    const DeviceInfo best = best_device(options);
    return best.drives_gl || !has_type(best.id, CL_DEVICE_TYPE_GPU);
}

/// Mesa maps its shader cache into memory, which on a full disk ends the process with SIGBUS.
void disable_cache_on_full_disk() {
    static char setting[] = "MESA_SHADER_CACHE_DISABLE=true";  // The environment keeps this very array.
    if (is_full(user_cache_folder())) putenv(setting);
}

/// Some drivers share only on GLX and some only on EGL, so try the other before settling for less.
std::unique_ptr<Window> open_window(const DisplayOptions& options) {
    auto window = std::make_unique<Window>(options.window);
    if (options.window.system || Gl().binding().system != WindowSystem::glx || !sharing_is_withheld(options))
        return window;

    window.reset();
    WindowOptions on_egl = options.window;
    on_egl.system = WindowSystem::egl;
    try {
        window = std::make_unique<Window>(on_egl);
        if (!sharing_is_withheld(options)) return window;
        window.reset();
    } catch (const Error&) {
        window.reset();  // EGL has no window for us, and GLX had.
    }
    return std::make_unique<Window>(options.window);
}

Pixels upright_rgba(Pixels pixels, RowOrder rows) {
    for (auto pixel = pixels.rgba.begin(); pixel != pixels.rgba.end(); pixel += 4)
        std::swap(pixel[0], pixel[2]);
    const auto row = [&](int y) { return pixels.rgba.begin() + std::ptrdiff_t{y} * pixels.size.width * 4; };
    for (int y = 0; rows == RowOrder::bottom_first && y < pixels.size.height / 2; ++y)
        std::swap_ranges(row(y), row(y + 1), row(pixels.size.height - 1 - y));
    return pixels;
}

}  // namespace

Display::Display(const DisplayOptions& options) {
    disable_cache_on_full_disk();
    if (options.offscreen && options.window.system != WindowSystem::glx) {
        headless_.emplace(options.window.debug,
                          [&] { return !options.for_opencl || gl_suits_device(options); });
    } else {
        DisplayOptions wanted = options;
        if (options.offscreen) wanted.window.size = {1, 1};  // It only carries the context.
        window_ = open_window(wanted);
    }
    const Gl& gl = gl_.emplace();
    if (const auto wanted = options.window.system;
        wanted && (wanted == WindowSystem::wgl) != (gl.binding().system == WindowSystem::wgl)) {
        throw Error(Fault::unsupported, "--gl: Windows has only wgl, and Linux only glx and egl");
    }
    if (options.window.debug) catch_gl_errors();
    check_picture_size(gl, options.window.size);

    if (options.offscreen) draw_offscreen(options.window.size);
}

void Display::draw_offscreen(Size size) {
    colour_ = make_picture_texture(*gl_, size);
    offscreen_size_ = size;
    framebuffer_ = GlFramebuffer(*gl_);
    gl_->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    gl_->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour_.name(), 0);
}

void Display::draw_in_window() {
    framebuffer_ = {};
    colour_ = {};
}

Canvas Display::canvas() const {
    return {*gl_, offscreen() ? offscreen_size_ : window_->size(), framebuffer_.name(), colour_.name()};
}

void Display::swap() {
    if (offscreen()) {
        gl_->Flush();
    } else {
        window_->swap();
    }
    if (!gl_error_.empty()) throw Error(Fault::failed, "OpenGL reported an error: " + gl_error_);
}

std::future<Pixels> Display::read_pixels() const {
    const Canvas source = canvas();
    Pixels bgra{source.size, std::vector<std::uint8_t>(source.size.pixels() * 4)};
    const BoundFramebuffer bound(*gl_, GL_READ_FRAMEBUFFER, source.framebuffer);
    const PixelTransfer transfer(*gl_, PixelTransfer::Direction::pack, 0, 0);
    // As the framebuffer holds them, which is a plain copy.
    gl_->ReadPixels(0, 0, source.size.width, source.size.height, GL_BGRA, GL_UNSIGNED_BYTE, bgra.rgba.data());
    return std::async(std::launch::deferred, upright_rgba, std::move(bgra), source.rows());
}

void Display::catch_gl_errors() {
    if (gl_->DebugMessageCallback == nullptr)
        throw Error(Fault::unsupported, "--gl-debug needs GL_KHR_debug, which this GL lacks");
    gl_->Enable(GL_DEBUG_OUTPUT);
    gl_->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    gl_->DebugMessageCallback(
        [](GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message, const void* first_error) {
            auto& error = *static_cast<std::string*>(const_cast<void*>(first_error));
            if (type == GL_DEBUG_TYPE_ERROR && error.empty()) error = message;
        },
        &gl_error_);
}

}  // namespace clgl
