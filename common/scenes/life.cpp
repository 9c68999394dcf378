// Scene `life`: the state is in two shared pictures. OpenCL reads one and writes the other, then they
// swap. GL shows the newer one, and draws the mouse's cells into it.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>

#include "embedded/life.cl.hpp"
#include "gl_objects.hpp"
#include "gl_state.hpp"
#include "scene.hpp"

namespace clgl {
namespace {

/// Bit n stands for n living neighbours.
struct Rule {
    unsigned births = 0;
    unsigned survivals = 0;
};

/// Such as "B3/S23", in either letter case.
std::optional<Rule> parse_rule(std::string_view text) {
    const auto counts = [](std::string_view part, char letter) -> std::optional<unsigned> {
        if (part.empty() || std::toupper(static_cast<unsigned char>(part[0])) != letter) return std::nullopt;
        unsigned bits = 0;
        for (const char digit : part.substr(1)) {
            if (digit < '0' || digit > '8') return std::nullopt;
            bits |= 1U << (digit - '0');
        }
        return bits;
    };
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return std::nullopt;
    const auto births = counts(text.substr(0, slash), 'B');
    const auto survivals = counts(text.substr(slash + 1), 'S');
    return births && survivals ? std::optional(Rule{*births, *survivals}) : std::nullopt;
}

class Life final : public Scene {
public:
    explicit Life(const SceneSetup& setup)
        : gl_(setup.gl),
          parameters_(setup.parameters),
          program_(setup.session, std::string(embedded::life_cl)),
          pictures_{{setup.session, {1, 1}}, {setup.session, {1, 1}}},
          framebuffer_(gl_) {}

    /// The mouse leaves a trail of living cells, three wide.
    void render_input(const Frame& frame) override {
        const Pointer& pointer = frame.pointer;
        if (!pointer.down || grid_.empty()) return;
        const BoundFramebuffer bound(gl_, GL_DRAW_FRAMEBUFFER, framebuffer_.name());
        gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 newer_->edit_texture(), 0);
        gl_.Enable(GL_SCISSOR_TEST);
        const int dabs = 1 + static_cast<int>(std::hypot(pointer.drag_x, pointer.drag_y)) / cell_;
        for (int dab = 0; dab <= dabs; ++dab) {
            const float back = static_cast<float>(dab) / dabs;
            gl_.Scissor(static_cast<int>(pointer.x - back * pointer.drag_x) / cell_ - 1,
                        static_cast<int>(pointer.y - back * pointer.drag_y) / cell_ - 1, 3, 3);
            gl_.ClearBufferfv(GL_COLOR, 0, std::array{1.0F, 1.0F, 1.0F, 1.0F}.data());
        }
        gl_.Disable(GL_SCISSOR_TEST);
        gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    }

    void enqueue(const Frame& frame) override {
        cell_ = parameters_.integer("cell");
        const Size grid{(frame.size.width + cell_ - 1) / cell_, (frame.size.height + cell_ - 1) / cell_};
        if (grid != grid_) pass("regrow", grid, grid_, parameters_.integer("seed"));
        if (frame.paused) return;
        const Rule rule = parse_rule(parameters_.text("rule")).value();
        pass("next_generation", grid, rule.births, rule.survivals);
    }

    Shared* output() override { return newer_; }

    void draw(const Canvas& canvas) override {
        // All cells are the same size, so the last row and column may hang over the edge.
        const Size shown{grid_.width * cell_, grid_.height * cell_};
        if (shown == canvas.size) return canvas.show(*newer_);
        const int bottom = canvas.rows() == RowOrder::top_first ? 0 : canvas.size.height - shown.height;
        gl_.Viewport(0, bottom, shown.width, shown.height);
        newer_->draw(canvas.rows());
        canvas.bind();
    }

private:
    void pass(const char* kernel, Size grid, const auto&... arguments) {
        older_->resize(grid);
        program_.paint(kernel, older_->acquire(), newer_->acquire(Access::read), arguments...);
        std::swap(newer_, older_);
        grid_ = grid;
    }

    const Gl& gl_;
    const Parameters& parameters_;
    Program program_;
    SharedPicture pictures_[2];
    SharedPicture* newer_ = &pictures_[0];
    SharedPicture* older_ = &pictures_[1];
    GlFramebuffer framebuffer_;
    Size grid_;  ///< In cells; empty until the first frame.
    int cell_ = 1;
};

}  // namespace

const SceneInfo& life_scene() {
    static const SceneInfo info{
        .name = "life",
        .summary = "the Game of Life in two shared pictures that swap; drag to draw cells",
        .parameters = {{"seed", "picks the first cells; 0 for none",
                        Parameter::Integers{0, std::numeric_limits<int>::max()}, "1", true},
                       {"rule", "the neighbour counts for birth and survival",
                        Parameter::Text{"a rule like B3/S23",
                                        [](std::string_view text) { return parse_rule(text).has_value(); }},
                        "B3/S23"},
                       {"cell", "the side of a cell, in pixels", Parameter::Integers{1, 32}, "4"}},
        .make_scene = scene_of<Life>,
    };
    return info;
}

}  // namespace clgl
