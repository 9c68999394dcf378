#include "hall.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "embedded/hall.frag.hpp"
#include "embedded/hall.h.hpp"
#include "embedded/hall.vert.hpp"
#include "gl_state.hpp"

namespace clgl {
namespace {

// As in kernels/hall.h.
constexpr float hall_half_width = 3;
constexpr float hall_bay = 3;
constexpr float half_turn = std::numbers::pi_v<float>;

struct HallVertex {
    HallView::Vector place, normal;
};

/// Adds two triangles for each cell of a grid, whose corners `at` gives.
void add_grid(std::vector<HallVertex>& vertices, int rows, int columns, const auto& at) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            for (const int corner : {0, 1, 2, 2, 1, 3})
                vertices.push_back(at(row + corner / 2, column + corner % 2));
        }
    }
}

constexpr int vault_facets = 16;

/// The hall's cross-section: up the right wall, over the vault and down the left.
HallVertex cross_section(int row) {
    const float angle = half_turn * static_cast<float>(std::clamp(row - 1, 0, vault_facets)) / vault_facets;
    const bool is_foot = row == 0 || row == vault_facets + 2;
    return {{hall_half_width * std::cos(angle), is_foot ? 0 : 5 + hall_half_width * std::sin(angle), 0},
            {-std::cos(angle), -std::sin(angle), 0}};
}

void add_stone(std::vector<HallVertex>& vertices) {
    // A round rib follows the cross-section. It comes first, because it hides some of the wall.
    constexpr int rib_facets = 5;
    add_grid(vertices, vault_facets + 2, rib_facets, [](int row, int column) {
        constexpr float radius = 0.33F;
        const auto [place, inward] = cross_section(row);
        const float angle = half_turn * static_cast<float>(column) / rib_facets;
        const HallView::Vector normal{inward[0] * std::sin(angle), inward[1] * std::sin(angle),
                                      -std::cos(angle)};
        return HallVertex{{place[0] + radius * normal[0], place[1] + radius * normal[1], radius * normal[2]},
                          normal};
    });
    add_grid(vertices, vault_facets + 2, 1, [](int row, int column) {
        HallVertex vertex = cross_section(row);
        vertex.place[2] = hall_bay * static_cast<float>(column);
        return vertex;
    });
}

void add_lantern(std::vector<HallVertex>& vertices) {
    add_grid(vertices, 5, 10, [](int row, int column) {
        constexpr float radius = 0.13F;
        const float down = half_turn * static_cast<float>(row) / 5;
        const float around = half_turn * static_cast<float>(column) / 5;
        const HallView::Vector normal{std::sin(down) * std::cos(around), std::cos(down),
                                      std::sin(down) * std::sin(around)};
        return HallVertex{{radius * normal[0], 4.4F + radius * normal[1], hall_bay / 2 + radius * normal[2]},
                          normal};
    });
}

void add_floor(std::vector<HallVertex>& vertices) {
    add_grid(vertices, 1, 1, [](int row, int column) {
        return HallVertex{
            {row == 0 ? -hall_half_width : hall_half_width, 0, hall_bay * static_cast<float>(column)},
            {0, 1, 0}};
    });
}

GlProgram hall_program(const Gl& gl, std::string_view material) {
    const std::string start =
        fmt::format("#version 330 core\n#define {}\n#define REAL float\n#define FUNCTION\n{}\n", material,
                    embedded::hall_h);
    return {gl, start + std::string(embedded::hall_vert), start + std::string(embedded::hall_frag)};
}

GlTexture attached_texture(const Gl& gl, GLenum attachment, GLint format, GLenum layout, Size size) {
    GlTexture texture(gl);
    const BoundTexture bound(gl, GL_TEXTURE_2D, texture.name());
    gl.TexImage2D(GL_TEXTURE_2D, 0, format, size.width, size.height, 0, layout, GL_FLOAT, nullptr);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.name(), 0);
    return texture;
}

}  // namespace

HallView::HallView(Size size, double seconds, float yaw, float pitch) {
    // The hall repeats after twelve bays.
    eye = {-1.1F, 1.7F, static_cast<float>(std::fmod(1 + 1.8 * seconds, 12 * hall_bay))};
    yaw += 0.24F;
    pitch += 0.1F;
    constexpr float half_height = 0.62F;
    const float half_width = half_height * static_cast<float>(size.width) / static_cast<float>(size.height);
    forward = {std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
    rightward = {half_width * std::cos(yaw), 0, -half_width * std::sin(yaw)};
    upward = {-half_height * std::sin(yaw) * std::sin(pitch), half_height * std::cos(pitch),
              -half_height * std::cos(yaw) * std::sin(pitch)};
}

HdrTarget::HdrTarget(const Gl& gl, Size pixels) : size(pixels), framebuffer(gl) {
    const BoundFramebuffer bound(gl, GL_DRAW_FRAMEBUFFER, framebuffer.name());
    colour = attached_texture(gl, GL_COLOR_ATTACHMENT0, GL_RGBA16F, GL_RGBA, size);
    depth = attached_texture(gl, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, size);
}

Hall::Hall(const Gl& gl)
    : gl_(gl),
      vertices_(gl),
      vertex_array_(gl),
      lantern_{hall_program(gl, "LANTERN")},
      stone_{hall_program(gl, "STONE")},
      floor_{hall_program(gl, "FLOOR")} {
    std::vector<HallVertex> vertices;
    for (const auto& [part, add] :
         {std::pair{&lantern_, &add_lantern}, {&stone_, &add_stone}, {&floor_, &add_floor}}) {
        part->first = static_cast<GLint>(vertices.size());
        add(vertices);
        part->count = static_cast<GLsizei>(vertices.size()) - part->first;
    }
    const PlainDrawing plain(gl, vertex_array_.name());
    gl.BindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    gl.BufferData(GL_ARRAY_BUFFER, std::ssize(vertices) * sizeof(HallVertex), vertices.data(),
                  GL_STATIC_DRAW);
    for (const GLuint attribute : {0, 1}) {
        gl.VertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE, sizeof(HallVertex),
                               reinterpret_cast<const void*>(attribute * sizeof(HallView::Vector)));
        gl.EnableVertexAttribArray(attribute);
    }
    gl.BindBuffer(GL_ARRAY_BUFFER, 0);
}

void Hall::draw(const HdrTarget& target, const HallView& view) const {
    const BoundFramebuffer bound(gl_, GL_DRAW_FRAMEBUFFER, target.framebuffer.name());
    const PlainDrawing plain(gl_, vertex_array_.name());
    gl_.Viewport(0, 0, target.size.width, target.size.height);
    gl_.ClearBufferfv(GL_COLOR, 0, std::array{0.0F, 0.0F, 0.0F, 1.0F}.data());
    gl_.Clear(GL_DEPTH_BUFFER_BIT);
    gl_.Enable(GL_DEPTH_TEST);
    for (const Part* part : {&lantern_, &stone_, &floor_}) {
        const GlProgram& program = part->program;
        const UsedProgram used(gl_, program.name());
        gl_.Uniform3fv(program.uniform("eye"), 1, view.eye.data());
        gl_.Uniform3fv(program.uniform("rightward"), 1, view.rightward.data());
        gl_.Uniform3fv(program.uniform("upward"), 1, view.upward.data());
        gl_.Uniform3fv(program.uniform("forward"), 1, view.forward.data());
        gl_.Uniform1f(program.uniform("first_bay"), std::floor(view.eye[2] / hall_bay) - 2);
        gl_.DrawArraysInstanced(GL_TRIANGLES, part->first, part->count, 23);
    }
    gl_.Disable(GL_DEPTH_TEST);
}

}  // namespace clgl
