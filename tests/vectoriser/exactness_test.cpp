// A vectorised kernel gives what the driver's own build of it gives.
#include <fmt/core.h>

#include <random>
#include <set>

#include "fixture.hpp"
#include "gl_api.hpp"
#include "shade_runner.hpp"

namespace clgl::test {
namespace {

using testing::HasSubstr;

/// Writes random functions of integers, whose lanes part ways at every branch and loop.
class RandomCode {
public:
    explicit RandomCode(unsigned seed) : random_(seed) {}

    std::string program() {
        std::string text = "constant uint table[8] = {3, 1, 4, 1, 5, 9, 2, 6};\n";
        for (; functions_ < 2; ++functions_) {
            text += fmt::format(
                "uint f{}(uint a, uint* shared, global const uint* in) {{\n"
                "uint b = a * 0x9E3779B1u >> 9, c = *shared, list[4] = {{a, b, 7, c}};\n{}{}"
                "end: *shared += b;\nreturn a ^ c ^ list[b % 4];\n}}\n",
                functions_, statement(3, false), statement(3, false));
        }
        return text +
               "uint value(uint a, uint b, global const uint* in) { return f1(a, &b, in) + f0(a + 1, &b, in) "
               "+ b; }";
    }

private:
    unsigned below(unsigned limit) { return random_() % limit; }
    std::string variable() { return {static_cast<char>('a' + below(3))}; }

    std::string expression(int depth) {
        if (depth == 0) return below(5) == 0 ? fmt::format("{}u", below(99)) : variable();
        const std::string x = expression(depth - 1);
        const std::string y = expression(depth - 1);
        switch (below(9)) {
            case 0: return fmt::format("({} * 0x85EBCA77u >> 7 ^ {})", x, y);
            case 1: return fmt::format("({} / ({} % 13 + 1))", x, y);
            case 2: return fmt::format("(table[{} % 8] + {})", x, y);
            case 3: return fmt::format("(in[{} % 64] - {})", x, y);
            case 4: return fmt::format("({} & 1 ? {} : *shared)", x, y);
            case 5: return fmt::format("rotate({}, {})", x, y);
            case 6: return fmt::format("(list[{} % 4] + {})", x, y);
            default: return fmt::format("({} + {})", x, y);
        }
    }

    std::string statement(int depth, bool in_loop) {
        const std::string test = fmt::format("{} % {} == 0", expression(1), 2 + below(5));
        const auto block = [&](bool looping) {
            std::string text = "{\n" + statement(depth - 1, looping);
            return text + statement(depth - 1, looping) + "}\n";
        };
        const std::string i = fmt::format("i{}", depth);
        switch (depth == 0 ? 7 + below(9) : below(9)) {
            case 0:
            case 1:
                return fmt::format("for (uint {0} = {1} % 5; {0} > 0; --{0}) {2}", i, variable(),
                                   block(true));
            case 2:
                return fmt::format("for (uint {0} = 0; {0} < {1}; a += {0}++) {2}", i, 2 + below(2) * 33,
                                   block(true));
            case 3:
                return fmt::format("{{ uint {0} = 0; do {1} while (++{0} < 4 && !({2})); }}\n", i,
                                   block(true), test);
            case 4: return fmt::format("if ({}) {} else {}", test, block(in_loop), block(in_loop));
            case 5:
                return fmt::format("switch (b % 5) {{ case 1: {} case 3: ++c; break; default: {} }}\n",
                                   block(in_loop), block(in_loop));
            case 6: return fmt::format("if ({}) {}", test, block(in_loop));
            case 7: return fmt::format("list[{} % 4] = {};\n", variable(), expression(1));
            case 8: return functions_ > 0 && below(3) == 0 ? "c += f0(b, &a, in);\n" : "*shared ^= a;\n";
            case 9: return fmt::format("if ({}) {};\n", test, in_loop ? "break" : "return b");
            case 10: return fmt::format("if ({}) {};\n", test, in_loop ? "continue" : "goto end");
            case 11: return fmt::format("if ({}) {};\n", test, below(2) == 0 ? "return c" : "goto end");
            default: return fmt::format("{} += {};\n", variable(), expression(2));
        }
    }

    std::mt19937 random_;
    int functions_ = 0;
};

class Exactness : public OnPocl {
protected:
    /// The source defines `uint value(uint x, uint y, global const uint* in)`. Returns the warnings.
    std::string expect_same(const std::string& functions) {
        const std::string source = functions + R"(
            kernel void run(global uint* out, int2 size, global const uint* in) {
                const int2 p = this_pixel();
                if (!is_outside(size)) out[p.y * size.x + p.x] += value(p.x, p.y, in);
            })";
        constexpr Size size{301, 5};
        std::vector<cl_uint> in(512);
        std::ranges::generate(in, std::mt19937(3));
        Program vectorised = build(source);
        Program plain = build(source, false);
        const std::size_t count = size.pixels() + 300;  // What lies past the end must stay 0.
        EXPECT_EQ(results(vectorised, size, count, in), results(plain, size, count, in)) << source;
        return vectorised.warnings();
    }

    std::string expect_same_body(const std::string& body) {
        return expect_same("uint value(uint x, uint y, global const uint* in) {\n" + body + "\n}");
    }
};

TEST_F(Exactness, RandomControlFlow) {
    static unsigned seed = 0;  // --gtest_repeat goes on to new programs.
    for (int i = 0; i < 4; ++i) {
        EXPECT_THAT(expect_same(RandomCode(++seed).program()), testing::Not(HasSubstr("vectorised"))) << seed;
    }
}

TEST_F(Exactness, ALoopWithTwoEntries) {
    EXPECT_EQ(expect_same_body(R"(
        uint n = x % 7;
        if (in[x] & 1) goto middle;
        top: y = y * 3 + in[n];
        middle: y ^= y >> 3;
        if (n-- > 0) goto top;
        return y;)"),
              "");
}

TEST_F(Exactness, LanesThatAreMaskedOffNeitherReadNorDivide) {
    EXPECT_EQ(expect_same_body(R"(
        const size_t wild = x % 3 == 0 ? x : (size_t)x << 36;
        const long divisor = x % 2;
        if (wild < 512) y += in[wild] + ((global const uchar*)in)[wild] + ((global const ulong*)in)[wild / 2];
        if (y > 9 && y < 9 + in[0] / UINT_MAX) y += in[(size_t)in[1] << 12];
        return divisor != 0 ? y + in[x] / divisor + (int)in[x + 1] % ((int)x - 1000) : y;)"),
              "");
}

TEST_F(Exactness, PrivateArraysOfEverySize) {
    EXPECT_EQ(expect_same_body(R"(
        uint long_list[70] = {0};
        uint3 grid[2][3] = {0};
        uchar bytes[5] = {1, 2, 3, 4, 5};
        for (uint i = 0; i < x % 50; ++i) {
            long_list[in[x + i] % 70] += i + bytes[i % 5]++;
            grid[in[i] % 2][(x + i) % 3].yz += long_list[i] + grid[x % 2][i % 3].zy + 1;
        }
        return long_list[x % 70] + grid[1][x % 3].y + ((uchar*)grid)[x % 4 + 8];)"),
              "");
}

TEST_F(Exactness, ReadsAndWritesOfRowsAndOfSingleEntries) {
    const std::string source = R"(kernel void run(global uint4* out, int2 size, global const uint4* in) {
        const int2 p = this_pixel();
        if (is_outside(size)) return;
        uint4 sum = 0;
        for (int i = 0; i < 40 - p.y * p.x % 3; ++i) {
            const int close = clamp(p.x + i - 9, 0, 299);
            sum = sum.yzwx * 3 + in[close] + in[i] + ((global const uint*)in)[(uint)close] + vload3(close, (global const uint*)in).z;
        }
        out[p.y * size.x + (p.y == 2 ? size.x - 1 - p.x : p.x)] = sum;
        ((global uint*)(out + 3 * size.x))[p.y * size.x + min(p.x, size.x)] = sum.y;
    })";
    std::vector<cl_uint> in(1200);
    std::ranges::generate(in, std::mt19937(4));
    Program vectorised = build(source);
    Program plain = build(source, false);
    EXPECT_EQ(vectorised.warnings(), "");
    EXPECT_EQ(results(vectorised, {301, 3}, 16 * 301, in), results(plain, {301, 3}, 16 * 301, in));
}

TEST_F(Exactness, BuiltinsOnVectorsAndIntegers) {
    EXPECT_EQ(expect_same_body(R"(
        const uint4 u = vload4(0, in + x);
        const int4 s = as_int4(u);
        const float4 f = convert_float4(s) / (float)(1u << x % 31);
        float3 whole;
        int4 r = abs(s) == abs_diff(s, s.yzwx);
        r += add_sat(s, s.wxyz) ^ sub_sat(s, s.zwxy) ^ hadd(s, s.yxwz) ^ rhadd(s, s.wzyx) ^ mad_hi(s, s.wzyx, s);
        r += as_int4(add_sat(u, u.wxyz) ^ sub_sat(u, u.zwxy) ^ mul_hi(u, u.yzwx) ^ clz(u >> x % 32) ^ popcount(u));
        r += rotate(s, s.yzwx) ^ clamp(s, -99, 1 << 30) ^ mad24(s >> 9, s.yzwx >> 9, s) ^ as_int4(min(u, u.x));
        r += select(s, r, s.yzwx) + bitselect(s, r, s.wzyx) + as_int4(select(f, -f, u)) + select(1, 2, s.x & 1);
        r += isless(f, f.yzwx) + 2 * signbit(f) + 4 * isinf(f * 1e33f) + 8 * isnan(f.x) + 16 * any(s) + 32 * all(s.xyz);
        r += convert_int4_sat_rte(f * 4) ^ convert_int4_rtn(f / 4) ^ as_int4(convert_uint4_sat(f * 4));
        r += convert_int4(convert_uchar4_sat_rtp(f)) + convert_int4(convert_short4_sat(s >> x % 32));
        r.xyz += as_int3(fract(f.xyz, &whole)) ^ as_int3(whole) ^ as_int3(step(0.5f, f.xyz)) ^ as_int3(ldexp(f.xyz, 3));
        r.xy += as_int2(fmax((float8)(f, -f), 2.0f).s36) + as_int2(clamp(f.xy, f.zw - 9, f.zw));
        const uchar4 bytes = as_uchar4(r.x);
        return as_uint(add_sat(bytes, bytes.wzyx)) + r.y * 3 + r.z * 5 + r.w * 7;)"),
              "");
}

TEST_F(Exactness, ABuiltinWithNoVectorFormIsNamedAndTheRestGoesOn) {
    EXPECT_EQ(
        expect_same_body("for (uint i = 0; i < x % 4; ++i) y += mad_sat(in[x + i], y, x) >> 9;\nreturn y;"),
        "kernel run is only partly vectorised: mad_sat() has no vector form for these types\n");
}

TEST_F(Exactness, EachPixelHasItsOwnCopyOfAStructParameter) {
    Program program = build(R"(
        typedef struct { int list[4]; } Four;
        kernel void run(global int* out, int2 size, Four four) {
            const int x = get_global_id(0);
            four.list[x % 4] += x;
            out[x] = four.list[x / 4 % 4] + get_global_size(0);
        })");
    EXPECT_EQ(program.warnings(), "");
    std::array<cl_int, 256> out{};
    const cl::Buffer buffer(cl::Context(session.context(), true), CL_MEM_READ_WRITE, sizeof out);
    const struct { cl_int list[4]; } four{{10, 20, 30, 40}};
    program.run("run", program.over({9, 1}), {buffer(), Size{9, 1}, four});
    cl::CommandQueue(session.queue(), true).enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof out, out.data());
    for (int x = 0; x < 256; ++x)
        EXPECT_EQ(out.at(x), 10 + x / 4 % 4 * 10 + (x % 4 == x / 4 % 4 ? x : 0) + 256) << x;
}

TEST_F(Exactness, WhatDependsOnTheWorkGroupIsLeftAndTheReasonGiven) {
    for (const auto& [body, reason] :
         {std::pair{"return get_local_id(0);", "test.cl:2:8 calls get_local_id()"},
          {"return get_group_id(0);", "test.cl:2:8 calls get_group_id()"},
          {"mem_fence(CLK_GLOBAL_MEM_FENCE); return x;", "test.cl:2:1 calls mem_fence()"},
          {"return atomic_or((global uint*)in + x, 0);", "test.cl:2:8 calls atomic_or()"},
          {"if (x > 999) printf(\"%u\", x);\nreturn x;", "test.cl:2:14 calls printf()"}}) {
        EXPECT_EQ(expect_same_body(body), fmt::format("kernel run is not vectorised: {}\n", reason));
    }
    Program shared = build(R"(kernel void run(global uint* out, int2 size, global const uint* in) {
        local uint row[256];
        row[get_global_id(0)] = get_global_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = row[255 - get_global_id(0)];
    })");
    EXPECT_THAT(shared.warnings(), HasSubstr("test.cl:3:9 uses local memory"));
    EXPECT_EQ(results<cl_uint>(shared, {256, 1}, 256, {0}).at(5), 250U);
}

TEST_F(Exactness, TheBenchmarksShadersGiveTheSamePictureOnBuffersAndImages) {
    for (const auto& [name, strategy] :
         {std::pair{"march", "copy"}, {"spheres", "copy"}, {"edges", "copy"}, {"cells", "texture"}}) {
        session.switch_strategy(strategy);
        const KernelFile file = read_kernel_file(fmt::format("{}/{}.cl", SHADERS_FOLDER, name));
        SharedPicture picture(session, {273, 150});
        const auto render = [&](bool vectorise) {
            ShadeRunner runner(session, file, {.vectorise = vectorise});
            EXPECT_EQ(runner.program.warnings(), "");
            runner.paint(picture.acquire());
            const Gl gl;
            std::vector<std::uint8_t> rgba(picture.size().pixels() * 4);
            gl.BindTexture(GL_TEXTURE_2D, picture.texture());
            gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
            return rgba;
        };
        const auto vectorised = render(true);
        EXPECT_LT(differing_percent(vectorised, render(false), 1), 0.05) << name;
        EXPECT_GT(std::set(vectorised.begin(), vectorised.end()).size(), 50U) << name;
    }
}

}  // namespace
}  // namespace clgl::test
