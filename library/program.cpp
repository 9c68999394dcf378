#include <fmt/core.h>

#include <array>
#include <clgl/program.hpp>

#include "cl_errors.hpp"
#include "pixel_program.hpp"
#include "session_state.hpp"

namespace clgl {

struct Program::State {
    std::shared_ptr<SessionState> session;
    std::string source;
    BuildOptions options;
    int lanes;
    /// By Storage. Both are kept, so switching back is free.
    std::array<std::optional<PixelProgram>, 2> builds;

    /// For pictures of that kind, or else of the strategy's. The options overrule both.
    PixelProgram& build(std::optional<Storage> pictures = {}) {
        if (options.storage) pictures = options.storage;
        const Storage storage = pictures ? *pictures : session->picker.current().picture_storage();
        auto& kept = builds[static_cast<std::size_t>(storage)];
        if (!kept) kept.emplace(session->interop, source, storage, lanes, options);
        return *kept;
    }
};

Program::Program(Session& session, std::string source, BuildOptions options) {
    const int lanes = lanes_for(session.state()->interop, source, options);
    state_ =
        std::make_unique<State>(State{session.state(), std::move(source), std::move(options), lanes, {}});
    naming_cl_errors([&] { state_->build(); });
}

Program::Program(Program&&) noexcept = default;
Program& Program::operator=(Program&&) noexcept = default;
Program::~Program() = default;

Program::State& Program::state() const {
    if (!state_) throw Error(Fault::bad_input, "this program has been moved from");
    return *state_;
}

void Program::paint_with(const char* name, const Acquired& picture,
                         std::initializer_list<Argument> arguments) {
    state().session->require_current();
    if (picture.size().empty() || picture.depth() != 1)
        throw Error(Fault::bad_input,
                    fmt::format("paint takes a picture or a 2D texture; use run for kernel {}", name));
    if (picture.access() == Access::read)
        throw Error(Fault::bad_input,
                    fmt::format("kernel {} cannot paint a picture acquired with Access::read", name));
    naming_cl_errors([&] { state().build(picture.storage()).run(name, over(picture.size()), arguments); });
}

void Program::run(const char* name, const Grid& grid, std::initializer_list<Argument> arguments) {
    state().session->require_current();
    naming_cl_errors([&] { state().build().run(name, grid, arguments); });
}

void Program::run(const char* name, const Range& items, const Range& group,
                  std::initializer_list<Argument> arguments) {
    state().session->require_current();
    naming_cl_errors([&] { state().build().run(name, items, group, arguments); });
}

cl_kernel Program::kernel(const char* name) {
    return naming_cl_errors([&] { return state().build().kernel(name); });
}

Grid Program::over(Size pixels) const {
    return pixel_grid(state().session->interop, pixels, state().lanes);
}

std::string Program::warnings() const {
    return naming_cl_errors([&] { return state().build().warnings(); });
}

int Program::lanes() const {
    return state().lanes;
}

}  // namespace clgl
