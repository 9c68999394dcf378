// Programs on OpenGL ES. Their objects are reached through the worker's context.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include "cl_program.hpp"
#include "sharing_fixture.hpp"

namespace {
std::atomic<bool> keep_apis_apart = false;
}

/// Takes the place of EGL's own, to refuse as NVIDIA's does a desktop context that shares with an ES one.
extern "C" [[gnu::visibility("default")]] EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config,
                                                                      EGLContext share_context,
                                                                      const EGLint* attrib_list) {
    if (keep_apis_apart && eglQueryAPI() == EGL_OPENGL_API) return EGL_NO_CONTEXT;
    const auto create = reinterpret_cast<PFNEGLCREATECONTEXTPROC>(dlsym(RTLD_NEXT, "eglCreateContext"));
    return create(dpy, config, share_context, attrib_list);
}

namespace clgl::test {
namespace {

struct EsStack {
    int version;
    bool apis_apart;
};

/// An ES context takes the place of the fixture's own.
class OpenGlEs : public Sharing, public testing::WithParamInterface<EsStack> {
protected:
    void SetUp() override {
        Sharing::SetUp();
        const std::array<EGLint, 3> attributes{EGL_CONTEXT_MAJOR_VERSION, GetParam().version, EGL_NONE};
        eglBindAPI(EGL_OPENGL_ES_API);
        es_context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        if (es_context_ == EGL_NO_CONTEXT)
            GTEST_SKIP() << "the driver has no OpenGL ES " << GetParam().version;
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, es_context_);
        // `gl` goes on working, since EGL's function addresses hold for every context.
        ASSERT_THAT(gl.text(GL_VERSION), testing::StartsWith("OpenGL ES"));
        keep_apis_apart = GetParam().apis_apart;
        Properties list = properties();
        list[1] = reinterpret_cast<cl_context_properties>(es_context_);
        cl_device_id current = nullptr;
        ASSERT_EQ(clGetGLContextInfoKHR(list.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
                                        sizeof(cl_device_id), &current, nullptr),
                  CL_SUCCESS);
        ASSERT_EQ(current, device());
        context = cl::Context(device, list.data());
        queue = cl::CommandQueue(context, device);
    }

    void TearDown() override {
        keep_apis_apart = false;
        Sharing::TearDown();
        eglBindAPI(EGL_OPENGL_API);
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, desktop_context_);
        eglDestroyContext(display_, es_context_);
    }

    /// GL clears the bound framebuffer, a kernel turns one pixel's green into red, and GL reads both.
    void expect_round_trips(const cl::Memory& image) {
        ASSERT_EQ(status, CL_SUCCESS);
        cl::Kernel kernel(build_program(context, device, R"(
            kernel void swap(read_only image2d_t in, write_only image2d_t out) {
                write_imagef(out, (int2)(1, 0), read_imagef(in, (int2)(0, 0)).yxzw);
            })"),
                          "swap");
        kernel.setArg(0, image);
        kernel.setArg(1, image);
        for (unsigned char frame = 1; frame <= 10; ++frame) {
            gl.ClearColor(0, static_cast<float>(frame) / 255, 0, 1);
            gl.Clear(GL_COLOR_BUFFER_BIT);
            acquire(image);
            queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1);
            release(image);
            Bytes pixels(8);
            gl.ReadPixels(0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
            ASSERT_EQ(pixels, (Bytes{0, frame, 0, 255, frame, 0, 0, 255}));
        }
    }

    /// The ES context takes its objects with it.
    static GLuint generate(PFNGLGENTEXTURESPROC function) {
        GLuint name = 0;
        function(1, &name);
        return name;
    }

private:
    EGLDisplay display_ = eglGetCurrentDisplay();
    EGLContext desktop_context_ = eglGetCurrentContext();
    EGLContext es_context_ = EGL_NO_CONTEXT;
};

TEST_P(OpenGlEs, ATextureIsShared) {
    const GLuint texture = generate(gl.GenTextures);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    gl.BindFramebuffer(GL_FRAMEBUFFER, generate(gl.GenFramebuffers));
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    expect_round_trips(share_texture(GL_TEXTURE_2D, texture));
}

TEST_P(OpenGlEs, ARenderbufferIsShared) {
    const GLuint renderbuffer = generate(gl.GenRenderbuffers);
    gl.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 2, 1);
    gl.BindFramebuffer(GL_FRAMEBUFFER, generate(gl.GenFramebuffers));
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    expect_round_trips(
        cl::Memory(clCreateFromGLRenderbuffer(context(), CL_MEM_READ_WRITE, renderbuffer, &status), false));
}

TEST_P(OpenGlEs, ABufferIsShared) {
    if (gl.text(GL_VERSION) < "OpenGL ES 3") GTEST_SKIP() << "OpenGL ES 2 cannot read a buffer";
    const GLuint buffer = generate(gl.GenBuffers);
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl.BufferData(GL_ARRAY_BUFFER, 4, Bytes{1, 2, 3, 4}.data(), GL_DYNAMIC_DRAW);
    const cl::Buffer shared = share_buffer(buffer);
    acquire(shared);
    queue.enqueueCopyBuffer(shared, shared, 0, 2, 2);
    release(shared);
    const auto* bytes =
        static_cast<unsigned char*>(gl.MapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT));
    EXPECT_EQ(Bytes(bytes, bytes + 4), (Bytes{1, 2, 1, 2}));
    gl.UnmapBuffer(GL_ARRAY_BUFFER);
}

TEST_P(OpenGlEs, EachLayerOfAnArrayIsShared) {
    if (gl.text(GL_VERSION) < "OpenGL ES 3") GTEST_SKIP() << "OpenGL ES 2 has no arrays";
    const Bytes pixels = random_bytes(67 * 35 * 3 * 4, 1);
    const GLuint texture = generate(gl.GenTextures);
    gl.BindTexture(GL_TEXTURE_2D_ARRAY, texture);
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 67, 35, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    const cl::Memory image = share_texture(GL_TEXTURE_2D_ARRAY, texture);
    const Bytes written = exchange(image, {67, 35, 3}, pixels);
    exchange(image, {67, 35, 3}, written);
}

INSTANTIATE_TEST_SUITE_P(Version, OpenGlEs,
                         testing::Values(EsStack{2, false}, EsStack{3, false}, EsStack{3, true}),
                         [](const auto& stack) {
                             return std::to_string(stack.param.version) +
                                    (stack.param.apis_apart ? "Alone" : "");
                         });

}  // namespace
}  // namespace clgl::test
