// Runs kernels of the form `kernel void run(global T* out, int2 size, global const T* in)`.
#pragma once

#include <gmock/gmock.h>

#include <clgl/clgl.hpp>
#include <vector>

#include "cl_api.hpp"
#include "headless_context.hpp"

namespace clgl::test {

class OnPocl : public testing::Test {
protected:
    void SetUp() override {
        if (session.device().platform.find("Portable Computing Language") == std::string::npos)
            GTEST_SKIP() << "only PoCL's kernels are vectorised, and the device is " << session.device().name;
    }

    Program build(const std::string& source, bool vectorise = true) {
        return {session, source, {.storage = Storage::buffer, .name = "test.cl", .vectorise = vectorise}};
    }

    /// `out` starts as `count` zeros.
    template <typename T>
    std::vector<T> results(Program& program, Size size, std::size_t count, std::vector<T> in) {
        const cl::Context context(session.context(), true);
        std::vector<T> out(count);
        const cl::Buffer out_buffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof(T), out.data());
        const cl::Buffer in_buffer(context, CL_MEM_COPY_HOST_PTR, in.size() * sizeof(T), in.data());
        program.run("run", program.over(size), {out_buffer(), size, in_buffer()});
        cl::CommandQueue(session.queue(), true)
            .enqueueReadBuffer(out_buffer, CL_TRUE, 0, count * sizeof(T), out.data());
        return out;
    }

    HeadlessContext gl_context;
    Session session;
};

}  // namespace clgl::test
