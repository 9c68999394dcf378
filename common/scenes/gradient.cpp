// Scene `gradient`: next to no arithmetic, so it times the hand-over, and each pixel says which
// frame and place it belongs to, so a stale or misplaced one shows.
#include "embedded/gradient.cl.hpp"
#include "scene.hpp"

namespace clgl {
namespace {

class Gradient final : public Painter {
public:
    Gradient(const SceneSetup& setup, const BuildOptions& build)
        : program_(setup.session, std::string(embedded::gradient_cl), build) {}

    void paint(cl_mem picture, const Frame& frame) override {
        program_.run("gradient", program_.over(frame.size), {picture, frame.size, frame.index});
    }

private:
    Program program_;
};

}  // namespace

const SceneInfo& gradient_scene() {
    static const SceneInfo info{.name = "gradient",
                                .summary = "the hand-over test: red counts the frames",
                                .make_painter = painter_of<Gradient>};
    return info;
}

}  // namespace clgl
