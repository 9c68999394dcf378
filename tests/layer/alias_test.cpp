// Several OpenCL objects that stand for one piece of GL's memory.
#include "cl_program.hpp"
#include "handover_fixture.hpp"

namespace clgl::test {
namespace {

/// Two RGBA8 pixels in GL, as any kind of object.
class Aliases : public Sharing {
protected:
    struct Subject {
        const char* name;
        std::function<cl::Memory(cl_mem_flags)> one;
        std::function<cl::Memory(cl_mem_flags)> other;
        std::function<Bytes()> contents;
    };

    /// Each makes objects of one GL object.
    std::vector<Subject> same_objects() {
        // Immutable storage that cannot be mapped is copied even on a software renderer.
        const GLuint buffer = make_buffer({});
        gl.BufferStorage(GL_ARRAY_BUFFER, 8, Bytes(8).data(), 0);
        const auto of_buffer = [=, this](cl_mem_flags flags) {
            return cl::Memory(share_buffer(buffer, flags));
        };
        const GLuint texture = make_texture(GL_TEXTURE_2D);
        gl.TexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 2, 1);
        const auto of_texture = [=, this](cl_mem_flags flags) {
            return share_texture(GL_TEXTURE_2D, texture, 0, flags);
        };
        gl.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer_.name());
        gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 2, 1);
        const auto of_renderbuffer = [this](cl_mem_flags flags) {
            return cl::Memory(clCreateFromGLRenderbuffer(context(), flags, renderbuffer_.name(), &status),
                              false);
        };
        return {{"buffer", of_buffer, of_buffer, [=, this] { return buffer_contents(buffer, 8); }},
                {"texture", of_texture, of_texture,
                 [=, this] {
                     return read_back(
                         [&] { gl.FramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0); });
                 }},
                {"renderbuffer", of_renderbuffer, of_renderbuffer, [this] {
                     return read_back([&] {
                         gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                                    renderbuffer_.name());
                     });
                 }}};
    }

    /// Those, and pairs of GL objects that GL keeps in one memory.
    std::vector<Subject> all_subjects() {
        std::vector<Subject> subjects = same_objects();
        const GLuint view = textures.emplace_back(gl).name();
        gl.TextureView(view, GL_TEXTURE_2D, textures.front().name(), GL_RGBA8, 0, 1, 0, 1);
        const GLuint over_buffer = make_texture(GL_TEXTURE_BUFFER);
        gl.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, buffers.front().name());
        const auto of = [this](GLenum target, GLuint name) {
            return [=, this](cl_mem_flags flags) { return share_texture(target, name, 0, flags); };
        };
        subjects.push_back(
            {"buffer texture", subjects[0].one, of(GL_TEXTURE_BUFFER, over_buffer), subjects[0].contents});
        subjects.push_back({"texture view", subjects[1].one, of(GL_TEXTURE_2D, view), subjects[1].contents});
        return subjects;
    }

    void SetUp() override {
        Sharing::SetUp();
        if (gl.ARB_buffer_storage == 0 || gl.ARB_texture_view == 0)
            GTEST_SKIP() << "GL has no immutable buffers or no texture views";
    }

    void write(const cl::Memory& memory, size_t pixel, unsigned char value) const {
        const Bytes bytes(4, value);
        if (is_buffer(memory)) {
            queue.enqueueWriteBuffer(cl::Buffer(memory(), true), CL_TRUE, 4 * pixel, 4, bytes.data());
        } else {
            queue.enqueueWriteImage(cl::Image2D(memory(), true), CL_TRUE, {pixel, 0, 0}, {1, 1, 1}, 0, 0,
                                    bytes.data());
        }
    }

    static bool is_buffer(const cl::Memory& memory) {
        return memory.getInfo<CL_MEM_TYPE>() == CL_MEM_OBJECT_BUFFER;
    }

private:
    template <typename Attach>
    Bytes read_back(Attach attach) const {
        const GlFramebuffer framebuffer(gl);
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
        attach();
        Bytes pixels(8);
        gl.ReadPixels(0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        return pixels;
    }

    GlRenderbuffer renderbuffer_{gl};
};

TEST_F(Aliases, AWriteSurvivesWhicheverObjectTookItAndInEveryOrder) {
    unsigned char value = 0;
    for (const Subject& subject : all_subjects()) {
        const std::vector pair{subject.one(CL_MEM_READ_WRITE), subject.other(CL_MEM_WRITE_ONLY)};
        for (int shape = 0; shape < 16; ++shape) {
            const size_t written = shape & 1;
            const size_t last_acquired = shape >> 1 & 1;
            const size_t last_released = shape >> 2 & 1;
            const bool together = shape >= 8;
            const std::vector acquired{pair[1 - last_acquired], pair[last_acquired]};
            const std::vector released{pair[1 - last_released], pair[last_released]};
            together ? void(queue.enqueueAcquireGLObjects(&acquired)) : acquire(acquired[0]);
            const bool early = !together && written != last_acquired;
            if (early) write(pair[written], 0, ++value);
            if (!together) acquire(acquired[1]);
            if (!early) write(pair[written], 0, ++value);
            together ? void(queue.enqueueReleaseGLObjects(&released)) : release(released[0]);
            if (!together) release(released[1]);
            EXPECT_EQ(subject.contents()[0], value) << subject.name << ", shape " << shape;
        }
    }
}

TEST_F(Aliases, ObjectsOfOneGlObjectSeeEachOthersWrites) {
    const cl::Program program = build_program(context, device, R"(
        kernel void buffers(global const uint* in, global uint* out) { out[1] = in[0]; }
        kernel void images(read_only image2d_t in, write_only image2d_t out) {
            write_imagef(out, (int2)(1, 0), read_imagef(in, (int2)(0, 0)));
        })");
    for (const Subject& subject : same_objects()) {
        SCOPED_TRACE(subject.name);
        std::vector objects{subject.one(CL_MEM_READ_ONLY), subject.other(CL_MEM_WRITE_ONLY),
                            subject.other(CL_MEM_READ_WRITE)};
        EXPECT_EQ(objects[0].getInfo<CL_MEM_FLAGS>(), cl_mem_flags{CL_MEM_READ_ONLY});
        EXPECT_EQ(objects[1].getInfo<CL_MEM_FLAGS>(), cl_mem_flags{CL_MEM_WRITE_ONLY});
        cl::Kernel kernel(program, is_buffer(objects[0]) ? "buffers" : "images");
        kernel.setArg(0, objects[0]);
        kernel.setArg(1, objects[1]);
        queue.enqueueAcquireGLObjects(&objects);
        write(objects[2], 0, 9);
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1);
        queue.enqueueReleaseGLObjects(&objects);
        EXPECT_EQ(subject.contents(), Bytes(8, 9));

        objects = {objects[2]};  // The memory of the first lives on.
        acquire(objects[0]);
        write(objects[0], 1, 3);
        release(objects[0]);
        EXPECT_EQ(subject.contents(), (Bytes{9, 9, 9, 9, 3, 3, 3, 3}));
    }
}

TEST_F(Aliases, AKernelsWriteThroughASubBufferOfTheSecondArrives) {
    cl::Kernel kernel(build_program(context, device, "kernel void set(global uchar* out) { *out = 5; }"),
                      "set");
    const Subject subject = same_objects().front();
    const std::vector pair{subject.one(CL_MEM_READ_ONLY), subject.other(CL_MEM_WRITE_ONLY)};
    const cl_buffer_region region{0, 4};
    const cl::Buffer part =
        cl::Buffer(pair[1](), true).createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    EXPECT_EQ(part.getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>()(), pair[1]());
    EXPECT_EQ(part.getInfo<CL_MEM_FLAGS>(), cl_mem_flags{CL_MEM_WRITE_ONLY});
    kernel.setArg(0, part);
    queue.enqueueAcquireGLObjects(&pair);
    write(pair[0], 1, 4);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1);
    queue.enqueueReleaseGLObjects(&pair);
    EXPECT_EQ(subject.contents(), (Bytes{5, 0, 0, 0, 4, 4, 4, 4}));
}

TEST_F(Aliases, ATextureThatWasRedefinedGetsMemoryOfItsOwn) {
    const GLuint name = make_texture(GL_TEXTURE_2D);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    const cl::Memory old = share_texture(GL_TEXTURE_2D, name);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, Bytes(8, 1).data());
    const cl::Memory image = share_texture(GL_TEXTURE_2D, name);
    acquire(image);
    write(image, 1, 2);
    release(image);
    Bytes pixels(8);
    gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    EXPECT_EQ(pixels, (Bytes{1, 1, 1, 1, 2, 2, 2, 2}));
}

}  // namespace
}  // namespace clgl::test
