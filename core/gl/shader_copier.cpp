#include "shader_copier.hpp"

#include <fmt/core.h>

#include <bit>

#include "gl_state.hpp"

namespace clgl {
namespace {

constexpr Extent copy_group{32, 8, 1};
/// Several loads in flight hide the memory's latency.
constexpr std::size_t rows_per_invocation = 4;

/// An image unit reads any format as the unsigned integers of the same size, so nothing is converted.
struct RawFormat {
    GLenum internal;
    const char* qualifier;
};
constexpr std::array<RawFormat, 5> raw_formats{{{GL_R8UI, "r8ui"},
                                                {GL_R16UI, "r16ui"},
                                                {GL_R32UI, "r32ui"},
                                                {GL_RG32UI, "rg32ui"},
                                                {GL_RGBA32UI, "rgba32ui"}}};

/// The GLSL type of an image, and its coordinates for the texel at `p`.
std::pair<const char*, const char*> glsl_image(GLenum target) {
    switch (target) {
        case GL_TEXTURE_BUFFER: return {"uimageBuffer", "first + (p.z * extent.y + p.y) * row_length + p.x"};
        case GL_TEXTURE_1D: return {"uimage1D", "p.x"};
        case GL_TEXTURE_1D_ARRAY: return {"uimage1DArray", "p.xy"};
        case GL_TEXTURE_RECTANGLE: return {"uimage2DRect", "p.xy"};
        case GL_TEXTURE_2D_ARRAY: return {"uimage2DArray", "p"};
        case GL_TEXTURE_3D: return {"uimage3D", "p"};
        default: return {"uimage2D", "p.xy"};
    }
}

std::string copy_shader(GLenum source, GLenum target, const RawFormat& format, bool swap) {
    const auto [source_type, source_place] = glsl_image(source);
    const auto [target_type, target_place] = glsl_image(target);
    return fmt::format(R"(#version 330
#extension GL_ARB_compute_shader : require
#extension GL_ARB_shader_image_load_store : require
layout(local_size_x = {0}, local_size_y = {1}) in;
layout({2}) uniform readonly {3} source;
layout({2}) uniform writeonly {5} target;
uniform ivec3 extent;
uniform int first, row_length;
void main() {{
    ivec3 origin = ivec3(gl_GlobalInvocationID) * ivec3(1, {8}, 1);
    if (origin.x >= extent.x) return;
    uvec4 texels[{8}];
    for (int row = 0; row < {8}; ++row) {{
        ivec3 p = min(origin + ivec3(0, row, 0), extent - 1);
        texels[row] = imageLoad(source, {4});
    }}
    for (int row = 0; row < {8}; ++row) {{
        ivec3 p = origin + ivec3(0, row, 0);
        uvec4 texel = texels[row];
        if ({7}) texel.x = texel.x & 0xFF00FF00u | texel.x >> 16 & 0xFFu | (texel.x & 0xFFu) << 16;
        if (p.y < extent.y) imageStore(target, {6}, texel);
    }}
}})",
                       copy_group[0], copy_group[1], format.qualifier, source_type, source_place, target_type,
                       target_place, swap, rows_per_invocation);
}

BoundImage bind_image(const Gl& gl, GLuint unit, const TextureLevel& image, GLenum format) {
    std::optional<GLint> face;
    if (is_cube_face(image.target)) face = static_cast<GLint>(image.target - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
    return {gl, unit, image.name, image.level, face, format};
}

}  // namespace

ShaderCopier::ShaderCopier(const Gl& gl)
    : gl_(gl),
      worthwhile_(!gl.is_software() && gl.ARB_compute_shader != 0 && gl.ARB_shader_image_load_store != 0),
      most_buffer_texels_(gl.integer(GL_MAX_TEXTURE_BUFFER_SIZE)),
      buffer_view_(gl) {}

void ShaderCopier::barrier() const {
    if (gl_.ARB_shader_image_load_store != 0) gl_.MemoryBarrier(GL_ALL_BARRIER_BITS);
}

bool ShaderCopier::copy(const Texels& source, const Texels& target, Extent extent, std::size_t texel_size,
                        Channels channels) {
    const bool started = start_copy(source, target, extent, texel_size, channels);
    if (started) barrier();  // The program may use the result in any way.
    return started;
}

bool ShaderCopier::start_copy(const Texels& source, const Texels& target, Extent extent,
                              std::size_t texel_size, Channels channels) {
    // During transform feedback, GL refuses a change of program.
    if (!worthwhile_ || (gl_.ARB_transform_feedback2 != 0 && gl_.integer(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0))
        return false;
    const auto* rows =
        std::get_if<BufferRows>(std::holds_alternative<BufferRows>(source) ? &source : &target);
    if (rows != nullptr && rows->first + rows->row_length * extent[1] * extent[2] > most_buffer_texels_)
        return false;

    const auto as_image = [&](const Texels& side) {
        const auto* level = std::get_if<TextureLevel>(&side);
        return level != nullptr ? *level : TextureLevel{GL_TEXTURE_BUFFER, buffer_view_.name()};
    };
    const TextureLevel from = as_image(source);
    const TextureLevel to = as_image(target);
    const RawFormat& format = raw_formats.at(std::countr_zero(texel_size));
    const bool swap = channels == Channels::swap_red_and_blue;
    const std::array<std::size_t, 4> key{from.target, to.target, texel_size, swap};
    if (!programs_.contains(key))
        programs_.try_emplace(key, gl_, copy_shader(from.target, to.target, format, swap));
    const GlProgram& program = programs_.at(key);

    const UsedProgram used(gl_, program.name());
    const BoundTexture view(gl_, GL_TEXTURE_BUFFER, buffer_view_.name());
    if (rows != nullptr) {
        gl_.TexBuffer(GL_TEXTURE_BUFFER, format.internal, rows->name);
        gl_.Uniform1i(program.uniform("first"), static_cast<GLint>(rows->first));
        gl_.Uniform1i(program.uniform("row_length"), static_cast<GLint>(rows->row_length));
    }
    const BoundImage source_unit = bind_image(gl_, 0, from, format.internal);
    const BoundImage target_unit = bind_image(gl_, 1, to, format.internal);
    const auto side = [&](std::size_t axis) { return static_cast<GLint>(extent[axis]); };
    const auto groups = [&](std::size_t axis) {
        const std::size_t covered = copy_group[axis] * (axis == 1 ? rows_per_invocation : 1);
        return static_cast<GLuint>((extent[axis] + covered - 1) / covered);
    };
    gl_.Uniform1i(program.uniform("target"), 1);
    gl_.Uniform3i(program.uniform("extent"), side(0), side(1), side(2));
    gl_.DispatchCompute(groups(0), groups(1), groups(2));
    // Or the view would keep a deleted buffer alive.
    if (rows != nullptr) gl_.TexBuffer(GL_TEXTURE_BUFFER, format.internal, 0);
    return true;
}

}  // namespace clgl
