// clgl::Program: its arguments, its work-groups and its messages.
#include <fmt/core.h>

#include <numeric>

#include "cl_api.hpp"
#include "cl_tokens.hpp"
#include "fixture.hpp"
#include "scratch.hpp"

namespace clgl::test {
namespace {

static_assert(std::is_convertible_v<cl_mem, Argument> && std::is_convertible_v<cl_sampler, Argument>);
static_assert(!std::is_constructible_v<Argument, float*> && !std::is_constructible_v<Argument, const void*> &&
              !std::is_constructible_v<Argument, float (&)[4]> &&
              !std::is_constructible_v<Argument, const char (&)[4]> &&
              !std::is_constructible_v<Argument, cl_mem*> && !std::is_constructible_v<Argument, cl_event> &&
              !std::is_constructible_v<Argument, std::vector<float>>);

constexpr const char* argument_kernels = R"(
    typedef float real;
    typedef real Seconds;
    typedef uint2 Pair;
    typedef struct { float a, b; int c; } Triple;
    kernel void numbers(global float* out, float f, int i, uchar c, float2 v, float3 w) {
        out[0] = f, out[1] = i, out[2] = c, out[3] = v.x, out[4] = v.y, out[5] = w.z;
    }
    kernel void named(global float* out, Seconds time, Pair pair, Triple triple) {
        out[0] = time, out[1] = pair.y, out[2] = triple.b, out[3] = triple.c;
    }
    kernel void sample(global float* out, read_only image2d_t image, sampler_t sampler) {
        out[0] = read_imagef(image, sampler, (int2)(-5, 0)).x;
    }
    kernel void shape(global float* out) {
        const size_t index = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
        out[4 + index] = index;
        if (index == 0) out[0] = get_work_dim(), out[1] = get_local_size(0), out[2] = get_local_size(1), out[3] = get_local_size(2);
    }
    kernel void reverse(global float* out, local float* tile) {
        tile[get_local_id(0)] = get_global_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
    }
    kernel __attribute__((reqd_work_group_size(4, 2, 1))) void tiled(OutPicture out, int2 size) {
        put_packed(out, size, get_local_size(0) * 10 + get_local_size(1));
    })";

class Programs : public testing::Test {
protected:
    struct Triple {
        float a, b;
        int c;
    };
    using Floats = std::vector<float>;

    Floats results(std::size_t count) {
        Floats floats(count);
        cl::CommandQueue(session.queue(), true)
            .enqueueReadBuffer(out, CL_TRUE, 0, count * sizeof(float), floats.data());
        return floats;
    }
    void run_once(const char* name, std::initializer_list<Argument> arguments) {
        program.run(name, {1}, {1}, arguments);
    }
    static void expect_refused(const std::string& cause, const std::function<void()>& work) {
        expect_error(Fault::bad_input, cause, work);
    }
    void expect_refused(const std::string& cause, const char* name,
                        std::initializer_list<Argument> arguments) {
        expect_refused(cause, [&] { run_once(name, arguments); });
    }

    Display display{offscreen({8, 8})};
    Session session{{.strategy = "copy"}};
    Program program{session, argument_kernels};
    cl::Context context{session.context(), true};
    cl::Buffer out{context, CL_MEM_READ_WRITE, 4096};
    cl_float2 two{{4, 5}};
    cl_float3 three{{0, 0, 6}};
};

TEST_F(Programs, ConvertNumbersToTheirParameters) {
    run_once("numbers", {out(), 1.5F, -2, cl_uchar{3}, two, three});
    EXPECT_EQ(results(6), (Floats{1.5, -2, 3, 4, 5, 6}));
    run_once("numbers", {out(), 1, std::size_t{7}, true, Size{8, 9}, std::array{0.0, 0.0, 0.25}});
    EXPECT_EQ(results(6), (Floats{1, 7, 1, 8, 9, 0.25}));
    run_once("numbers", {out(), 0.1, -3.0F, Fault::unsupported, cl_int2{{1, 2}}, cl_int3{{0, 0, -4}}});
    EXPECT_EQ(results(6), (Floats{0.1F, -3, 3, 1, 2, -4}));
}

TEST_F(Programs, RefuseNumbersThatWouldChange) {
    expect_refused("`int i`, but was given 2.5", "numbers", {out(), 0, 2.5F, 0, two, three});
    expect_refused("`int i`, but was given nan", "numbers", {out(), 0, std::nanf(""), 0, two, three});
    expect_refused("`int i`, but was given 2147483648", "numbers", {out(), 0, 1LL << 31, 0, two, three});
    expect_refused("`uchar c`, but was given -1", "numbers", {out(), 0, 0, -1, two, three});
    expect_refused("`float f`, but was given 1e+300", "numbers", {out(), 1e300, 0, 0, two, three});
}

TEST_F(Programs, RefuseArgumentsOfAnotherKind) {
    expect_refused("`float2 v`, but was given a double", "numbers", {out(), 0, 0, 0, 1.0, three});
    expect_refused("`float2 v`, but was given a buffer", "numbers", {out(), 0, 0, 0, out(), three});
    expect_refused("`float3 w`, but was given a float2", "numbers", {out(), 0, 0, 0, two, two});
    expect_refused("out`, but was given a ulong", "shape", {cl_ulong{4096}});
    expect_refused("out`, but was given 16 bytes of local", "shape", {Local{16}});
    expect_refused("tile`, but was given a buffer", "reverse", {out(), out()});
    expect_refused("has 1 parameters, but was given 2", "shape", {out(), 1});
    expect_refused("has 2 parameters, but was given 1", "reverse", {out()});
}

TEST_F(Programs, SeeThroughTypedefsAndMeasureStructs) {
    run_once("named", {out(), 2, Size{0, 3}, Triple{0, 4, 5}});
    EXPECT_EQ(results(4), (Floats{2, 3, 4, 5}));
    expect_refused("`Triple triple`, but was given a float2 where it takes a value of 12 bytes", "named",
                   {out(), 2, Size{}, two});
    expect_refused("`Pair pair`, but was given a value of 12 bytes where it takes a uint2", "named",
                   {out(), 2, Triple{}, Triple{}});
}

TEST_F(Programs, TellImagesFromBuffers) {
    Floats texel{0.5, 0, 0, 0};
    const cl::ImageFormat format(CL_RGBA, CL_FLOAT);
    const cl::Image2D image(context, CL_MEM_COPY_HOST_PTR, format, 1, 1, 0, texel.data());
    const cl::Image3D volume(context, CL_MEM_READ_ONLY, format, 2, 2, 2);
    const cl::Sampler sampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
    run_once("sample", {out(), image(), sampler()});
    EXPECT_EQ(results(1), Floats{0.5});
    expect_refused("image`, but was given a buffer", "sample", {out(), out(), sampler()});
    expect_refused("image`, but was given an image3d_t", "sample", {out(), volume(), sampler()});
    expect_refused("image`, but was given a null", "sample", {out(), nullptr, sampler()});
    expect_refused("out`, but was given an image2d_t", "sample", {image(), image(), sampler()});
    expect_refused("sampler`, but was given a buffer", "sample", {out(), image(), out()});
}

TEST_F(Programs, RefuseAnotherSessionsObjects) {
    Session stranger({.strategy = "copy"});
    Session on_the_same_context({.strategy = "copy", .context = session.context()});
    for (Session* other : {&stranger, &on_the_same_context}) {
        SharedPicture picture(*other, {4, 2});
        expect_refused("another session", [&] { program.paint("tiled", picture.acquire()); });
    }
    const cl::Buffer foreign(cl::Context(stranger.context(), true), CL_MEM_READ_WRITE, 4096);
    expect_refused("another context", "shape", {foreign()});
}

TEST_F(Programs, PaintOnlyPicturesAcquiredToWrite) {
    SharedPicture picture(session, {4, 2});
    SharedBuffer buffer(session, 64);
    expect_refused("Access::read", [&] { program.paint("tiled", picture.acquire(Access::read)); });
    expect_refused("takes a picture", [&] { program.paint("tiled", buffer.acquire()); });
}

TEST_F(Programs, RunInOneToThreeDimensions) {
    const auto expect_shape = [&](Floats start, std::size_t items) {
        Floats counted(items);
        std::iota(counted.begin(), counted.end(), 0.0F);
        const Floats found = results(4 + items);
        EXPECT_EQ(Floats(found.begin(), found.begin() + std::ssize(start)), start);
        EXPECT_EQ(Floats(found.begin() + 4, found.end()), counted);
    };
    program.run("shape", {7}, {}, {out()});
    expect_shape({1}, 7);
    program.run("shape", {.items = {5, 3}, .group = {2, 2}}, {out()});
    expect_shape({2, 2, 2, 1}, 24);
    program.run("shape", {4, 3, std::size_t{6}}, {2, 1, 3}, {out()});
    expect_shape({3, 2, 1, 3}, 72);
}

TEST_F(Programs, TakeLocalMemoryAndLendTheirKernels) {
    program.run("reverse", {6}, {3}, {out(), Local{3 * sizeof(float)}});
    EXPECT_EQ(results(6), (Floats{2, 1, 0, 5, 4, 3}));
    expect_refused("bytes of local memory, but", "reverse", {out(), Local{1 << 30}});
    EXPECT_EQ(cl::Kernel(program.kernel("reverse"), true).getInfo<CL_KERNEL_FUNCTION_NAME>(), "reverse");
}

TEST_F(Programs, NeverChangeTheCallersGroup) {
    const auto largest = static_cast<int>(
        cl::Kernel(program.kernel("shape"), true)
            .getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(cl::Device(session.device().id, true)));
    Grid grid = program.over({1, 1});
    grid.group = {largest / 8, 16};
    const cl::Buffer room(context, CL_MEM_READ_WRITE, (2 * largest + 4) * sizeof(float));
    expect_refused(
        fmt::format("work-groups of {}x16: on this device they hold at most {}", largest / 8, largest),
        [&] { program.run("shape", grid, {room()}); });
    expect_refused("not a whole number", [&] { program.run("shape", {7}, {2}, {out()}); });
    expect_refused("dimensions", [&] { program.run("shape", {4, 4}, {2}, {out()}); });
    expect_refused("is empty", [&] { program.run("shape", {4, -4}, {}, {out()}); });

    // A group that was only suggested gives way.
    grid.suggested_group = grid.group;
    out = room;
    program.run("shape", grid, {out()});
    EXPECT_EQ(results(3), (Floats{2, largest / 8.0F, 8}));
}

TEST_F(Programs, PaintInTheGroupsThatAKernelRequires) {
    SharedPicture picture(session, {5, 3});
    program.paint("tiled", picture.acquire());
    EXPECT_EQ(read_texture(display.gl(), picture.texture(), {5, 3}), Words32(15, 42));
    expect_refused("reqd_work_group_size is 4x2", [&] {
        program.run("tiled", {.items = {8, 8}, .group = {8, 8}}, {out(), Size{8, 8}});
    });
}

TEST_F(Programs, ReachEveryPixelWithPlainCallsInAWideProgram) {
    const Size size{37, 2};
    Words32 expected;
    for (std::uint32_t i = 0; i < size.pixels(); ++i) expected.push_back(0xFF000000 | i % size.width);
    SharedPicture picture(session, size);
    for (const char* body : {"int x = get_global_id(0); put_pixel(out, size, (int2)(x, lane_y()), "
                             "(float4)(0, 0, x / 255.0f, 1));",
                             "put_rgb(out, size, 0, 0, this_pixel().x / 255.0f);"}) {
        Program wide(session, fmt::format("kernel void ramp(OutPicture out, int2 size) {{ {} }}", body),
                     {.wide = true});
        wide.paint("ramp", picture.acquire());
        EXPECT_EQ(read_texture(display.gl(), picture.texture(), size), expected) << body;
    }
    if (cl::Device(session.device().id, true).getInfo<CL_DEVICE_TYPE>() != CL_DEVICE_TYPE_CPU) return;
    EXPECT_EQ(Program(session, "// put_pixel\nkernel void my_this_pixel() {}", {.wide = true}).lanes(), 16);
    const ScratchFolder folder;
    write_text(folder / "plain.h", "int2 place(void) { return this_pixel(); }");
    expect_refused("without .wide", [&] {
        Program(session, "#include \"" + std::string(folder / "plain.h") + '"', {.wide = true});
    });
}

TEST_F(Programs, NameTheUsersLinesInErrors) {
    const char* const source =
        "\xEF\xBB\xBF// A byte order mark is no mistake.\nkernel void k() { nonsense; }";
    expect_refused("source:2:19", [&] { Program(session, source); });
    expect_refused("my fade.cl:2:19", [&] { Program(session, source, {.name = "my fade.cl"}); });
    expect_refused("source:1:8", [&] { Program(session, "float4 put_rgb;"); });
}

TEST(Tokens, LeaveOutCommentsAndKnowTheirPlace) {
    std::string seen;
    for (const Token& token : tokenize("a_1/* { */{ // b \\\r\n c\n#if { \\\n'\"'\n\"\\\"//\" } it's /* d"))
        seen += fmt::format("{}:{}{} ", token.text, token.depth, token.in_directive ? "#" : "");
    EXPECT_EQ(seen, "a_1:0 {:0 #:1# if:1# {:1# '\"':1# \"\\\"//\":1 }:0 it:0 ':0 s:0 ");
}

}  // namespace
}  // namespace clgl::test
