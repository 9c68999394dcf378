// A headless GL context, and an OpenCL context for the device that the layer pairs with it.
#pragma once

#include <gmock/gmock.h>

#include <random>
#include <thread>

#include "cl_devices.hpp"
#include "gl_objects.hpp"
#include "headless_context.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl::test {

using Bytes = std::vector<unsigned char>;
using Region = std::array<size_t, 3>;
using Properties = std::vector<cl_context_properties>;

/// Below 0x3C, so that they are ordinary numbers in every channel type, and depths below 1.
inline Bytes random_bytes(size_t count, unsigned seed) {
    std::minstd_rand random(seed);
    Bytes bytes(count);
    for (unsigned char& byte : bytes) byte = 0x08 + random() % 0x34;
    return bytes;
}

/// A driver may destroy objects a little later, on a thread of its own.
template <typename Condition>
bool eventually(Condition holds) {
    for (int wait = 0; wait < 500 && !holds(); ++wait)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return holds();
}

class Sharing : public testing::Test {
protected:
    void SetUp() override {
        for (const DeviceEntry& entry : list_devices()) {
            platform = entry.platform();
            cl_device_id current = nullptr;
            clGetGLContextInfoKHR(properties().data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
                                  sizeof(cl_device_id), &current, nullptr);
            if (current != entry.device()) continue;
            device = entry.device;
            context = cl::Context(device, properties().data());
            queue = cl::CommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE);
            return;
        }
        FAIL() << "no device is current for the GL context";
    }

    void TearDown() override {
        EXPECT_EQ(gl.GetError(), GL_NO_ERROR);
        if (queue() != nullptr) queue.finish();
    }

    [[nodiscard]] Properties properties() const {
        return {CL_GL_CONTEXT_KHR,
                gl.binding().context,
                CL_EGL_DISPLAY_KHR,
                gl.binding().display,
                CL_CONTEXT_PLATFORM,
                reinterpret_cast<cl_context_properties>(platform),
                0};
    }

    /// Left bound to GL_ARRAY_BUFFER.
    GLuint make_buffer(const Bytes& contents) {
        const GLuint name = buffers.emplace_back(gl).name();
        gl.BindBuffer(GL_ARRAY_BUFFER, name);
        gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(contents.size()), contents.data(),
                      GL_STATIC_DRAW);
        return name;
    }

    [[nodiscard]] Bytes buffer_contents(GLuint name, size_t size) const {
        Bytes contents(size);
        gl.BindBuffer(GL_ARRAY_BUFFER, name);
        gl.GetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(size), contents.data());
        return contents;
    }

    /// Left bound, with no image yet.
    GLuint make_texture(GLenum target, GLint filter = GL_NEAREST) {
        const GLuint name = textures.emplace_back(gl).name();
        gl.BindTexture(target, name);
        if (target != GL_TEXTURE_BUFFER) gl.TexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
        gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
        gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
        return name;
    }

    // Each sets `status`.
    cl::Buffer share_buffer(GLuint name, cl_mem_flags flags = CL_MEM_READ_WRITE) {
        return cl::Buffer(clCreateFromGLBuffer(context(), flags, name, &status));
    }
    cl::Memory share_texture(GLenum target, GLuint name, GLint level = 0,
                             cl_mem_flags flags = CL_MEM_READ_WRITE) {
        return cl::Memory(clCreateFromGLTexture(context(), flags, target, level, name, &status), false);
    }

    void acquire(const cl::Memory& memory) const {
        ASSERT_EQ(clEnqueueAcquireGLObjects(queue(), 1, &memory(), 0, nullptr, nullptr), CL_SUCCESS);
    }
    void release(const cl::Memory& memory) const {
        ASSERT_EQ(clEnqueueReleaseGLObjects(queue(), 1, &memory(), 0, nullptr, nullptr), CL_SUCCESS);
    }

    /// Checks that OpenCL sees `expected`, and returns the new pixels that it leaves.
    Bytes exchange(const cl::Memory& image, Region size, const Bytes& expected) {
        const Region origin{};
        Bytes seen(expected.size());
        Bytes written = random_bytes(expected.size(), 99);
        acquire(image);
        clEnqueueReadImage(queue(), image(), CL_TRUE, origin.data(), size.data(), 0, 0, seen.data(), 0,
                           nullptr, nullptr);
        clEnqueueWriteImage(queue(), image(), CL_TRUE, origin.data(), size.data(), 0, 0, written.data(), 0,
                            nullptr, nullptr);
        release(image);
        EXPECT_EQ(seen, expected);
        return written;
    }

    /// Fills a shared buffer in OpenCL, and returns what GL then has in it.
    Bytes filled_by_cl(const cl::Buffer& shared, GLuint name, cl_uchar value, size_t size) {
        acquire(shared);
        queue.enqueueFillBuffer(shared, value, 0, size);
        release(shared);
        return buffer_contents(name, size);
    }

    [[nodiscard]] cl_ulong bytes_copied() const {
        cl_ulong bytes = 0;
        context.getInfo(query_bytes_copied, &bytes);
        return bytes;
    }

    HeadlessContext headless;
    Gl gl;
    std::vector<GlBuffer> buffers;
    std::vector<GlTexture> textures;
    cl_platform_id platform = nullptr;
    cl::Device device;
    cl::Context context;
    cl::CommandQueue queue;
    cl_int status = CL_SUCCESS;
};

}  // namespace clgl::test
