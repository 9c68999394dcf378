// Shared buffers, what they cost, and how long they live.
#include <malloc.h>

#include "cl_program.hpp"
#include "sharing_fixture.hpp"

namespace clgl::test {
namespace {

TEST_F(Sharing, BytesThatAKernelSkipsKeepTheirGlContents) {
    cl::Kernel kernel(
        build_program(context, device,
                      "kernel void odd(global uchar* b) { b[2 * get_global_id(0) + 1] = 255; }"),
        "odd");
    const GLuint name = make_buffer(Bytes(1000));
    const cl::Buffer shared = share_buffer(name, CL_MEM_WRITE_ONLY);
    kernel.setArg(0, shared);
    for (unsigned frame = 1; frame <= 3; ++frame) {
        Bytes expected = random_bytes(1000, frame);
        gl.BufferSubData(GL_ARRAY_BUFFER, 0, 1000, expected.data());
        acquire(shared);
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, 500);
        acquire(shared);  // A second one undoes nothing.
        release(shared);
        for (size_t index = 1; index < expected.size(); index += 2) expected[index] = 255;
        EXPECT_EQ(buffer_contents(name, 1000), expected);
    }
}

TEST_F(Sharing, ABufferDescribesItself) {
    const GLuint name = make_buffer(Bytes(20'001));
    const cl::Buffer shared = share_buffer(name, CL_MEM_WRITE_ONLY);
    EXPECT_EQ(shared.getInfo<CL_MEM_SIZE>(), 20'001U);
    EXPECT_EQ(shared.getInfo<CL_MEM_FLAGS>(), cl_mem_flags{CL_MEM_WRITE_ONLY});
    EXPECT_EQ(shared.getInfo<CL_MEM_HOST_PTR>(), nullptr);
    EXPECT_EQ(shared.getInfo<CL_MEM_REFERENCE_COUNT>(), 1U);
    size_t properties_size = 1;
    clGetMemObjectInfo(shared(), CL_MEM_PROPERTIES, 0, nullptr, &properties_size);
    EXPECT_EQ(properties_size, 0U);
    cl_gl_object_type kind = 0;
    GLuint reported = 0;
    EXPECT_EQ(clGetGLObjectInfo(shared(), &kind, &reported), CL_SUCCESS);
    EXPECT_EQ(kind, cl_gl_object_type{CL_GL_OBJECT_BUFFER});
    EXPECT_EQ(reported, name);
    EXPECT_EQ(clGetGLTextureInfo(shared(), CL_GL_TEXTURE_TARGET, 4, &reported, nullptr),
              CL_INVALID_GL_OBJECT);
    EXPECT_EQ(clGetGLObjectInfo(cl::Buffer(context, CL_MEM_READ_WRITE, 4)(), &kind, nullptr),
              CL_INVALID_GL_OBJECT);
    EXPECT_EQ(clGetGLObjectInfo(nullptr, &kind, nullptr), CL_INVALID_MEM_OBJECT);
}

TEST_F(Sharing, ASubBufferKeepsItsParentShared) {
    constexpr size_t size = 20'001;
    const GLuint name = make_buffer(Bytes(size));
    const cl_buffer_region region{0, 4};
    const cl::Buffer part = share_buffer(name).createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    const cl::Memory whole = part.getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>();
    acquire(whole);
    queue.enqueueWriteBuffer(part, CL_TRUE, 0, 4, Bytes(4, 7).data());
    release(whole);
    EXPECT_EQ(buffer_contents(name, 5), (Bytes{7, 7, 7, 7, 0}));
}

TEST_F(Sharing, BadBuffersAreRefused) {
    for (const GLuint name : {0U, 12345U, make_buffer({})}) {
        EXPECT_EQ(share_buffer(name)(), nullptr);
        EXPECT_EQ(status, CL_INVALID_GL_OBJECT);
    }
    for (const cl_mem_flags flags : {CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, CL_MEM_USE_HOST_PTR}) {
        share_buffer(make_buffer(Bytes(4)), flags);
        EXPECT_EQ(status, CL_INVALID_VALUE);
    }
}

TEST_F(Sharing, ACpuDeviceWritesASoftwareRenderersBufferInPlace) {
    if (!gl.is_software() || device.getInfo<CL_DEVICE_TYPE>() != CL_DEVICE_TYPE_CPU) {
        GTEST_SKIP() << "GL or OpenCL runs on a GPU";
    }
    if (gl.GenTransformFeedbacks == nullptr) GTEST_SKIP() << "GL is older than 4.0";
    const GLuint name = make_buffer(Bytes(4096));
    const cl::Buffer shared = share_buffer(name);
    EXPECT_EQ(filled_by_cl(shared, name, 7, 4096), Bytes(4096, 7));
    EXPECT_EQ(bytes_copied(), 0U);
}

TEST_F(Sharing, ReplacingOrDeletingABufferDoesNotEndTheProgram) {
    constexpr size_t size = 40 << 20;  // So large that freeing it unmaps its pages.
    const GLuint name = make_buffer(Bytes(size));
    const cl::Buffer shared = share_buffer(name);
    gl.BufferData(GL_ARRAY_BUFFER, size, Bytes(size, 1).data(), GL_STREAM_DRAW);
    acquire(shared);
    queue.enqueueFillBuffer(shared, cl_uchar{2}, 2, 2);
    release(shared);
    EXPECT_EQ(buffer_contents(name, 5), (Bytes{1, 1, 2, 2, 1}));

    gl.BufferData(GL_ARRAY_BUFFER, size + 1, nullptr, GL_STREAM_DRAW);
    EXPECT_EQ(clEnqueueAcquireGLObjects(queue(), 1, &shared(), 0, nullptr, nullptr), CL_INVALID_GL_OBJECT);
    buffers.clear();
    EXPECT_EQ(clEnqueueAcquireGLObjects(queue(), 1, &shared(), 0, nullptr, nullptr), CL_INVALID_GL_OBJECT);
    queue.enqueueFillBuffer(shared, cl_ulong{}, 0, size);
    queue.finish();
}

TEST_F(Sharing, ImmutableBuffersAreShared) {
    if (gl.ARB_buffer_storage == 0) GTEST_SKIP() << "GL has no immutable buffers";
    for (const GLbitfield flags : {0, GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT}) {
        const GLuint name = make_buffer({});
        gl.BufferStorage(GL_ARRAY_BUFFER, 4, Bytes(4, 1).data(), flags);
        if (flags != 0) gl.MapBufferRange(GL_ARRAY_BUFFER, 0, 4, flags);
        const cl::Buffer shared = share_buffer(name);
        acquire(shared);
        queue.enqueueFillBuffer(shared, cl_uchar{2}, 2, 2);
        release(shared);
        EXPECT_EQ(buffer_contents(name, 4), (Bytes{1, 1, 2, 2}));
    }
}

TEST_F(Sharing, ManyCreationsLeaveNothingBehind) {
    const GLuint buffer = make_buffer(Bytes(256));
    const GLuint texture = make_texture(GL_TEXTURE_2D);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    const auto heap_after = [&](int cycles) {
        for (int cycle = 0; cycle < cycles; ++cycle) {
            const std::vector<cl::Memory> objects{share_buffer(buffer),
                                                  share_texture(GL_TEXTURE_2D, texture)};
            if (cycle % 20 != 0) continue;
            cl::Event acquired;
            cl::Event released;
            queue.enqueueAcquireGLObjects(&objects, nullptr, &acquired);
            queue.enqueueReleaseGLObjects(&objects, nullptr, &released);
        }
        queue.finish();
        share_buffer(buffer);  // By now the worker has cleaned up after the others.
        return static_cast<double>(mallinfo2().uordblks);
    };
    const int cycles = gl.is_software() ? 10'000 : 100;  // GPU memory is slow to allocate.
    const double before = heap_after(100);
    constexpr double limit = 160'000;  // Malloc's smallest block, in every other cycle.
    heap_after(cycles);
    EXPECT_TRUE(eventually([&] { return heap_after(0) - before < limit; })) << heap_after(0) - before;
}

}  // namespace
}  // namespace clgl::test
