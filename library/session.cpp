#include <clgl/session.hpp>

#include "cl_errors.hpp"
#include "session_state.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl {

std::vector<std::string> strategy_names() {
    std::vector<std::string> names;
    std::ranges::transform(all_strategies, std::back_inserter(names),
                           [](const Strategy* strategy) { return std::string(strategy->name); });
    return names;
}

void SessionState::require_current() const {
    if (interop.gl.is_current()) return;
    throw Error(Fault::bad_input,
                "the session's GL context is not current on this thread: make it current, or call from the "
                "thread where it is");
}

Session::Session(const SessionOptions& options)
    : state_(naming_cl_errors([&] { return std::make_shared<SessionState>(options); })) {}

Session& Session::operator=(Session&& other) noexcept {
    Session taken(std::move(other));
    std::swap(state_, taken.state_);
    return *this;
}

Session::~Session() {
    if (!state_) return;
    clFinish(state_->interop.queue());
    state_->interop.observer = nullptr;  // It has to outlive the session, but not the session's objects.
}

const std::shared_ptr<SessionState>& Session::state() const {
    if (!state_) throw Error(Fault::bad_input, "this session has been moved from");
    return state_;
}

const DeviceInfo& Session::device() const {
    return state()->interop.info;
}

cl_context Session::context() const {
    return state()->interop.context();
}

cl_command_queue Session::queue() const {
    return state()->interop.queue();
}

StrategyInfo Session::strategy() const {
    return state()->picker.current_info();
}

std::vector<StrategyInfo> Session::strategies() const {
    return state()->picker.all_info();
}

void Session::switch_strategy(std::string_view name) {
    state()->require_current();
    naming_cl_errors([&] { state()->picker.pick(name); });
}

std::uint64_t Session::bytes_copied() const {
    cl_ulong by_layer = 0;
    if (device().sharing == Sharing::emulated) {
        check_cl("clGetContextInfo",
                 clGetContextInfo(context(), query_bytes_copied, sizeof by_layer, &by_layer, nullptr));
    }
    return state()->interop.bytes_copied + by_layer;
}

}  // namespace clgl
