// copy_fallback: a kernel's pixels reach OpenGL through host memory. README.md is the tutorial.
#include <glad/gl.h>
// The other GL headers must follow glad's.
#include <CL/cl.h>
#include <GLFW/glfw3.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

extern const char* aurora_source;  // CMake compiles aurora.cl in as this string.

[[noreturn]] void fail(int exit_status, const std::string& why) {
    std::fprintf(stderr, "%s\n", why.c_str());
    std::exit(exit_status);
}

// CHECK wraps a call that returns an error code. Checked{} stands where a call takes a pointer for one.
struct Checked {
    const char* call;
    cl_int error = 0;
    operator cl_int*() { return &error; }
    ~Checked() {
        if (error != 0) fail(1, call + (" gave error " + std::to_string(error)));
    }
};
#define CHECK(call) (Checked{#call, static_cast<cl_int>(call)})

struct Options {
    int platform = -1, device = -1, frames = 0, width = 1280, height = 720;
    std::string screenshot;
};

Options parse_options(int argc, char** argv) {
    const char* usage =
        "Options: --platform INDEX --device INDEX --size WxH --frames N --screenshot FILE.png";
    Options o;
    for (int i = 1; i < argc; i += 2) {
        const std::string name = argv[i], value = i + 1 < argc ? argv[i + 1] : "";
        const auto scan = [&](const char* format, auto&... numbers) {
            char junk = 0;
            return std::sscanf(value.c_str(), format, &numbers..., &junk) == sizeof...(numbers);
        };
        if (name == "--platform" && scan("%9d%c", o.platform) && o.platform >= 0) continue;
        if (name == "--device" && scan("%9d%c", o.device) && o.device >= 0) continue;
        if (name == "--frames" && scan("%9d%c", o.frames) && o.frames > 0) continue;
        if (name == "--size" && scan("%4dx%4d%c", o.width, o.height) && o.width > 0 && o.height > 0) continue;
        if (name == "--help") std::exit(std::puts(usage) < 0);
        if (name != "--screenshot" || value.empty()) fail(2, "Bad " + name + ' ' + value + '\n' + usage);
        o.screenshot = value;
        if (o.frames == 0) o.frames = 1;
    }
    return o;
}

// For the clGet*Info calls that answer with a string.
std::string query_text(auto query, auto... what) {
    size_t size = 0;
    CHECK(query(what..., 0, nullptr, &size));
    std::vector<char> text(size + 1);
    CHECK(query(what..., size, text.data(), nullptr));
    return text.data();
}

// Every device of every platform, less those that --platform and --device rule out.
std::vector<cl_device_id> list_devices(const Options& options) {
    std::vector<cl_device_id> found;
    cl_platform_id platforms[32] = {};
    if (clGetPlatformIDs(31, platforms, nullptr) != CL_SUCCESS) fail(3, "No OpenCL driver is installed.");
    for (int p = 0; platforms[p] != nullptr; ++p) {
        cl_device_id devices[32] = {};
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 31, devices, nullptr) != CL_SUCCESS) continue;
        for (int d = 0; devices[d] != nullptr; ++d) {
            if (options.platform != -1 && options.platform != p) continue;
            if (options.device == -1 || options.device == d) found.push_back(devices[d]);
        }
    }
    if (found.empty()) fail(3, "There is no such OpenCL device.");
    return found;
}

// Leaves the window's GL context current. Null if there can be no such window.
GLFWwindow* open_window(const Options& options, int context_api) {
    if (!glfwInit()) fail(3, "There is no display. On a server, try xvfb-run.");
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, context_api);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.screenshot.empty());
    GLFWwindow* window = glfwCreateWindow(options.width, options.height, "copy_fallback", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    return window != nullptr && gladLoadGL(glfwGetProcAddress) != 0 ? window : nullptr;
}

// The two contexts know nothing of each other, so any device will do. A GPU comes first, on any platform.
std::tuple<GLFWwindow*, cl_device_id, cl_context> create_contexts(const Options& options) {
    GLFWwindow* window = open_window(options, GLFW_NATIVE_CONTEXT_API);
    if (window == nullptr) fail(3, "No OpenGL 3.3 window could be opened.");
    cl_device_id device = std::ranges::max(list_devices(options), {}, [](cl_device_id candidate) {
        cl_device_type type = 0;
        CHECK(clGetDeviceInfo(candidate, CL_DEVICE_TYPE, sizeof type, &type, nullptr));
        return type & CL_DEVICE_TYPE_GPU;
    });
    return {window, device,
            clCreateContext(nullptr, 1, &device, nullptr, nullptr, Checked{"clCreateContext"})};
}

cl_kernel build_kernel(cl_context context, cl_device_id device) {
    cl_program program = clCreateProgramWithSource(context, 1, &aurora_source, nullptr, Checked{"aurora.cl"});
    if (clBuildProgram(program, 1, &device, "", nullptr, nullptr) != CL_SUCCESS)
        fail(1, query_text(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG));
    cl_kernel kernel = clCreateKernel(program, "aurora", Checked{"clCreateKernel"});
    CHECK(clReleaseProgram(program));  // The kernel keeps it alive.
    return kernel;
}

void paint(cl_command_queue queue, cl_kernel kernel, cl_mem pixels, int width, int height, float time) {
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &pixels));
    CHECK(clSetKernelArg(kernel, 1, sizeof width, &width));
    CHECK(clSetKernelArg(kernel, 2, sizeof height, &height));
    CHECK(clSetKernelArg(kernel, 3, sizeof time, &time));
    // A work-item paints 8 pixels, so a work-group paints 64 by 8. Round up to whole groups.
    const size_t local[] = {8, 8}, global[] = {(width + 63U) / 64 * 8, (height + 7U) / 8 * 8};
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global, local, 0, nullptr, nullptr));
}

void save_screenshot(const std::string& file, int width, int height) {
    std::vector<unsigned char> rgb(size_t{3} * width * height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, rgb.data());
    CHECK(glGetError());
    stbi_flip_vertically_on_write(1);
    if (!stbi_write_png(file.c_str(), width, height, 3, rgb.data(), 0)) fail(2, "Cannot write " + file);
}

// Host memory for one frame. It is OpenCL's from start_frame on, and GL's from upload_frame on.
struct Slot {
    cl_mem buffer = nullptr;
    GLuint pixel_buffer = 0;    // 0 unless the memory is GL's.
    char* mapping = nullptr;    // Where GL has mapped that.
    void* pixels = nullptr;     // Where OpenCL has mapped `buffer`.
    cl_event mapped = nullptr;  // After this, `pixels` holds the frame.
    GLsync uploaded = nullptr;  // After this, GL no longer reads it.
};

Slot create_slot(cl_context context, size_t bytes) {
    Slot slot;
    if (GLAD_GL_ARB_buffer_storage) {
        // Best is memory that both APIs know: a persistently mapped GL buffer, wrapped in an OpenCL one.
        // It must start on a page, or the driver may keep a hidden copy.
        const GLbitfield access =
            GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        size_t space = bytes + 4096;
        glGenBuffers(1, &slot.pixel_buffer);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, slot.pixel_buffer);
        glBufferStorage(GL_PIXEL_UNPACK_BUFFER, space, nullptr, access | GL_CLIENT_STORAGE_BIT);
        void* memory = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, space, access);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        CHECK(glGetError());
        slot.mapping = static_cast<char*>(memory);
        std::align(4096, bytes, memory, space);
        slot.buffer =
            clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, bytes, memory, nullptr);
        if (slot.buffer != nullptr) return slot;
        glDeleteBuffers(1, &slot.pixel_buffer);  // Some drivers cannot pin a GPU's mapping.
    }
    // Otherwise OpenCL allocates pinned memory, and GL copies from that.
    return {clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR, bytes, nullptr,
                           Checked{"clCreateBuffer"})};
}

// Takes the memory back from GL.
void reclaim(Slot& slot, cl_command_queue queue) {
    if (slot.uploaded != nullptr)
        glClientWaitSync(slot.uploaded, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    glDeleteSync(std::exchange(slot.uploaded, nullptr));
    if (slot.pixels == nullptr) return;
    CHECK(clEnqueueUnmapMemObject(queue, slot.buffer, std::exchange(slot.pixels, nullptr), 0, nullptr,
                                  nullptr));
    CHECK(clReleaseEvent(slot.mapped));
}

// Does not wait. The map costs nothing on a CPU. On a discrete card it is the transfer to the host.
void start_frame(Slot& slot, cl_command_queue queue, cl_kernel kernel, int width, int height, float time) {
    reclaim(slot, queue);
    paint(queue, kernel, slot.buffer, width, height, time);
    slot.pixels = clEnqueueMapBuffer(queue, slot.buffer, CL_FALSE, CL_MAP_READ, 0, size_t{4} * width * height,
                                     0, nullptr, &slot.mapped, Checked{"clEnqueueMapBuffer"});
    CHECK(clFlush(queue));
}

// Waits for the frame, and copies it to the bound texture.
void upload_frame(Slot& slot, int width, int height) {
    CHECK(clWaitForEvents(1, &slot.mapped));
    // With a pixel buffer bound, GL takes an offset into it for a pointer.
    const auto offset = reinterpret_cast<uintptr_t>(slot.pixels) - reinterpret_cast<uintptr_t>(slot.mapping);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, slot.pixel_buffer);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_BGRA, GL_UNSIGNED_BYTE,
                    reinterpret_cast<void*>(offset));
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    slot.uploaded = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

// OpenCL must have let go of the memory before GL frees it.
void destroy_slot(Slot& slot, cl_command_queue queue) {
    reclaim(slot, queue);
    CHECK(clFinish(queue));
    if (slot.buffer != nullptr) CHECK(clReleaseMemObject(slot.buffer));
    glDeleteBuffers(1, &slot.pixel_buffer);
}

int main(int argc, char** argv) {
    const Options options = parse_options(argc, argv);
    const auto [window, device, context] = create_contexts(options);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, Checked{"clCreateCommandQueue"});
    cl_kernel kernel = build_kernel(context, device);
    std::puts(query_text(clGetDeviceInfo, device, CL_DEVICE_NAME).c_str());

    // A blit draws the texture, so there are no shaders. It reads through a framebuffer.
    GLuint texture = 0, framebuffer = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);  // The default needs mipmaps.
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    Slot slots[2];

    // --frames runs flat out in steps of 1/60 s, so that each run draws the same pictures.
    glfwSwapInterval(options.frames == 0 ? 1 : 0);
    const auto time_of = [&](int frame) { return float(options.frames ? frame / 60.0 : glfwGetTime()); };
    int width = 0, height = 0, frame = 0, title_frame = 0;
    double title_time = glfwGetTime();

    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        const int old_width = width, old_height = height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width == 0 || height == 0) {  // Minimised.
            glfwWaitEvents();
            continue;
        }
        if (width != old_width || height != old_height) {
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
            for (Slot& slot : slots) {
                destroy_slot(slot, queue);
                slot = create_slot(context, size_t{4} * width * height);
            }
            start_frame(slots[frame % 2], queue, kernel, width, height, time_of(frame));
        }

        // OpenCL paints the next frame in one slot while GL shows this frame from the other.
        start_frame(slots[(frame + 1) % 2], queue, kernel, width, height, time_of(frame + 1));
        upload_frame(slots[frame % 2], width, height);

        // The kernel's row 0 is the top and GL's is the bottom, so the blit flips.
        glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        CHECK(glGetError());
        if (++frame == options.frames) {
            if (!options.screenshot.empty()) save_screenshot(options.screenshot, width, height);
            glfwSetWindowShouldClose(window, GLFW_TRUE);
        }
        glfwSwapBuffers(window);
        glfwPollEvents();

        if (const double now = glfwGetTime(); now - title_time > 0.5) {
            char title[64];
            const double ms = 1000 * (now - title_time) / (frame - title_frame);
            std::snprintf(title, sizeof title, "copy_fallback: %.2f ms a frame", ms);
            glfwSetWindowTitle(window, title);
            title_time = now, title_frame = frame;
        }
    }

    // OpenCL's objects go first, while the GL objects and the context behind them still exist.
    for (Slot& slot : slots) destroy_slot(slot, queue);
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    glfwDestroyWindow(window);  // GL's objects go with their context.
}
