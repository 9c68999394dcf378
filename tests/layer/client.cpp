// A GLX program that shares a texture the way a language binding does, through a loader that it opens
// itself. Like many, it closes its display before it releases its OpenCL objects.
#include <CL/cl_gl.h>
#include <GL/glx.h>
#include <dlfcn.h>

#include <array>
#include <cstdio>
#include <cstring>

#ifdef LINKS_OPENCL
#define CL(name) name
#else
#define CL(name) \
    reinterpret_cast<decltype(&(name))>(dlsym(dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL), #name))
#endif

int main() {
    Display* display = XOpenDisplay(nullptr);
    std::array<int, 3> drawable_type{GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
    std::array<int, 5> drawable_size{GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
    int count = 0;
    GLXFBConfig* configs = glXChooseFBConfig(display, DefaultScreen(display), drawable_type.data(), &count);
    const GLXPbuffer drawable = glXCreatePbuffer(display, *configs, drawable_size.data());
    GLXContext gl_context = glXCreateNewContext(display, *configs, GLX_RGBA_TYPE, nullptr, True);
    XFree(configs);
    glXMakeContextCurrent(display, drawable, drawable, gl_context);

    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    std::array<unsigned, 2> pixels{0x11111111, 0x22222222};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());

    cl_platform_id platform = nullptr;
    CL(clGetPlatformIDs)(1, &platform, nullptr);
    std::array<char, 8192> extensions{};
    CL(clGetPlatformInfo)(platform, CL_PLATFORM_EXTENSIONS, extensions.size(), extensions.data(), nullptr);
    if (std::strstr(extensions.data(), "cl_khr_gl_sharing") == nullptr) {
        std::puts("no sharing");
        return 0;
    }
    const auto property = [](void* handle) { return reinterpret_cast<cl_context_properties>(handle); };
    std::array<cl_context_properties, 7> properties{CL_GL_CONTEXT_KHR,
                                                    property(&count),
                                                    CL_GLX_DISPLAY_KHR,
                                                    property(display),
                                                    CL_CONTEXT_PLATFORM,
                                                    property(platform),
                                                    0};
    cl_int status = CL_SUCCESS;
    CL(clCreateContextFromType)(properties.data(), CL_DEVICE_TYPE_ALL, nullptr, nullptr, &status);
    std::printf("false context %d, ", status);

    properties[1] = property(gl_context);
    cl_context context =
        CL(clCreateContextFromType)(properties.data(), CL_DEVICE_TYPE_ALL, nullptr, nullptr, &status);
    if (context == nullptr) {
        std::printf("context %d\n", status);
        return 0;
    }
    cl_device_id device = nullptr;
    CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_command_queue queue = CL(clCreateCommandQueue)(context, device, 0, nullptr);
    cl_mem image = CL(clCreateFromGLTexture)(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture, &status);
    const std::array<size_t, 3> origin{1, 0, 0};
    const std::array<size_t, 3> region{1, 1, 1};
    const unsigned written = 0x33333333;
    if (image != nullptr) status = CL(clEnqueueAcquireGLObjects)(queue, 1, &image, 0, nullptr, nullptr);
    if (status == CL_SUCCESS) {
        CL(clEnqueueWriteImage)
        (queue, image, CL_TRUE, origin.data(), region.data(), 0, 0, &written, 0, nullptr, nullptr);
        CL(clEnqueueReleaseGLObjects)(queue, 1, &image, 0, nullptr, nullptr);
        CL(clFinish)(queue);
    }
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    if (glGetError() != GL_NO_ERROR) std::printf("a GL error, ");
    std::printf("status %d, pixels %x %x\n", status, pixels[0], pixels[1]);

    glXMakeContextCurrent(display, None, None, nullptr);
    glXDestroyContext(display, gl_context);
    glXDestroyPbuffer(display, drawable);
    XCloseDisplay(display);
    CL(clReleaseContext)(context);
    CL(clReleaseCommandQueue)(queue);
    CL(clReleaseMemObject)(image);
}
