// buffer_share: an OpenCL kernel writes an OpenGL pixel buffer. README.md is the tutorial.
#include <glad/gl.h>
// The other GL headers must follow glad's.
#ifdef _WIN32
#include <windows.h>
#else
#include <EGL/egl.h>
#include <GL/glx.h>
#endif
#include <CL/cl_gl.h>
#include <GLFW/glfw3.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>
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
    GLFWwindow* window = glfwCreateWindow(options.width, options.height, "buffer_share", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    return window != nullptr && gladLoadGL(glfwGetProcAddress) != 0 ? window : nullptr;
}

bool has_extension(cl_device_id device, const std::string& name) {
    return (query_text(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS) + ' ').find(name + ' ') != name.npos;
}

// Creates an OpenCL context that shares with the current GL context, or returns why this device cannot.
std::string share(cl_device_id device, cl_gl_context_info query, cl_context& context) {
    // Never ask a driver that lists neither: some crash. NVIDIA's data-centre cards list only the second.
    if (!has_extension(device, "cl_khr_gl_sharing") && !has_extension(device, "cl_khr_gl_event"))
        return "it lacks cl_khr_gl_sharing";

    cl_platform_id platform = nullptr;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr));
    std::vector<cl_context_properties> properties{CL_CONTEXT_PLATFORM, intptr_t(platform), 0};
    const auto add = [&](int name, void* value) {
        properties.insert(properties.end() - 1, {name, intptr_t(value)});
    };
#ifdef _WIN32
    add(CL_GL_CONTEXT_KHR, wglGetCurrentContext());
    add(CL_WGL_HDC_KHR, wglGetCurrentDC());
#else
    if (eglGetCurrentContext() != EGL_NO_CONTEXT) {
        add(CL_GL_CONTEXT_KHR, eglGetCurrentContext());
        add(CL_EGL_DISPLAY_KHR, eglGetCurrentDisplay());
    } else {
        add(CL_GL_CONTEXT_KHR, glXGetCurrentContext());
        add(CL_GLX_DISPLAY_KHR, glXGetCurrentDisplay());
    }
#endif

    // Each platform has its own version of this function. Finding no device is not an error.
    const auto clGetGLContextInfoKHR = reinterpret_cast<decltype(&::clGetGLContextInfoKHR)>(
        clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR"));
    if (clGetGLContextInfoKHR == nullptr) return "its driver lacks clGetGLContextInfoKHR";
    cl_device_id named[32] = {};
    cl_int error = clGetGLContextInfoKHR(properties.data(), query, sizeof named, named, nullptr);
    if (error != CL_SUCCESS) return "clGetGLContextInfoKHR gave error " + std::to_string(error);
    if (std::ranges::count(named, device) == 0) return "it does not drive this GL context";

    context = clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &error);
    return error == CL_SUCCESS ? "" : "clCreateContext gave error " + std::to_string(error);
}

// Some drivers share only through GLX, and some only through EGL, so try a window of each kind.
std::tuple<GLFWwindow*, cl_device_id, cl_context> create_contexts(const Options& options) {
    // By default we want the device behind the GL context. One that the user chose need only share with it.
    const bool chosen = options.platform != -1 || options.device != -1;
    const int query = chosen ? CL_DEVICES_FOR_GL_CONTEXT_KHR : CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR;
    std::string reasons;
    for (const int api : {GLFW_NATIVE_CONTEXT_API, GLFW_EGL_CONTEXT_API}) {
        GLFWwindow* window = open_window(options, api);
        if (window == nullptr) continue;
        for (cl_device_id device : list_devices(options)) {
            cl_context context = nullptr;
            const std::string why = share(device, query, context);
            if (why.empty()) return {window, device, context};
            const std::string line = query_text(clGetDeviceInfo, device, CL_DEVICE_NAME) + ": " + why + '\n';
            if (reasons.find(line) == reasons.npos) reasons += line;
        }
        glfwDestroyWindow(window);
    }
    if (reasons.empty()) fail(3, "No OpenGL 3.3 window could be opened.");
    fail(3, reasons + "No device can share with OpenGL. On Linux, `clgl exec -- PROGRAM` adds sharing.");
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

int main(int argc, char** argv) {
    const Options options = parse_options(argc, argv);
    const auto [window, device, context] = create_contexts(options);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, Checked{"clCreateCommandQueue"});
    cl_kernel kernel = build_kernel(context, device);
    const bool implicit_sync = has_extension(device, "cl_khr_gl_event");
    std::puts(query_text(clGetDeviceInfo, device, CL_DEVICE_NAME).c_str());

    // A blit draws the texture, so there are no shaders. It reads through a framebuffer.
    GLuint texture = 0, framebuffer = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);  // The default needs mipmaps.
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    GLuint pixel_buffer = 0;
    glGenBuffers(1, &pixel_buffer);
    cl_mem shared = nullptr;  // The pixel buffer, as OpenCL sees it.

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
            // New storage invalidates the OpenCL object, so release that first, and then share anew.
            CHECK(clFinish(queue));
            if (shared != nullptr) CHECK(clReleaseMemObject(shared));
            glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);  // Otherwise the null below would be an offset into it.
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
            glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixel_buffer);
            glBufferData(GL_PIXEL_UNPACK_BUFFER, GLsizeiptr{4} * width * height, nullptr, GL_STREAM_COPY);
            CHECK(glGetError());
            glFinish();  // The storage must exist before OpenCL looks for it.
            shared = clCreateFromGLBuffer(context, CL_MEM_WRITE_ONLY, pixel_buffer,
                                          Checked{"clCreateFromGLBuffer"});
        }

        // Hand the buffer to OpenCL, paint it, and hand it back. With cl_khr_gl_event, acquire waits for GL's
        // earlier commands, and GL's later ones wait for the release. Without it, both waits are ours.
        if (!implicit_sync) glFinish();
        CHECK(clEnqueueAcquireGLObjects(queue, 1, &shared, 0, nullptr, nullptr));
        paint(queue, kernel, shared, width, height, time_of(frame));
        CHECK(clEnqueueReleaseGLObjects(queue, 1, &shared, 0, nullptr, nullptr));
        CHECK(implicit_sync ? clFlush(queue) : clFinish(queue));

        // The pixel buffer is still bound, so this copies from its start, within GL.
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);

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
            std::snprintf(title, sizeof title, "buffer_share: %.2f ms a frame", ms);
            glfwSetWindowTitle(window, title);
            title_time = now, title_frame = frame;
        }
    }

    // OpenCL's objects go first, while the GL objects and the context behind them still exist.
    CHECK(clFinish(queue));
    if (shared != nullptr) CHECK(clReleaseMemObject(shared));
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    glfwDestroyWindow(window);  // GL's objects go with their context.
}
