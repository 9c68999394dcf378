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
    std::array<std::optional<PixelProgram>, 2>
        builds;  ///< By Storage. Both are kept, so switching back is free.

    PixelProgram& current_build() {
        const Storage storage =
            options.storage ? *options.storage : session->picker.current().picture_storage();
        auto& build = builds[static_cast<std::size_t>(storage)];
        if (!build) build.emplace(session->interop, source, storage, lanes, options.compiler_options);
        return *build;
    }
};

Program::Program(Session& session, std::string source, BuildOptions options) {
    const int lanes = options.wide && session.state()->interop.is_cpu ? 16 : 1;
    state_ =
        std::make_unique<State>(State{session.state(), std::move(source), std::move(options), lanes, {}});
    naming_cl_errors([&] { state_->current_build(); });
}

Program::Program(Program&&) noexcept = default;
Program& Program::operator=(Program&&) noexcept = default;
Program::~Program() = default;

void Program::run(const char* name, const Grid& grid, std::initializer_list<Argument> arguments) {
    if (grid.items.empty() || grid.group.empty())
        throw Error(Fault::bad_input, std::string("the grid of kernel ") + name + " is empty");
    naming_cl_errors([&] { state_->current_build().run(name, grid, arguments); });
}

Grid Program::over(Size pixels) const {
    return pixel_grid(state_->session->interop, pixels, state_->lanes);
}

int Program::lanes() const {
    return state_->lanes;
}

}  // namespace clgl
