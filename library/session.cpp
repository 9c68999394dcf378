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

Session::Session(const SessionOptions& options)
    : state_(naming_cl_errors([&] { return std::make_unique<SessionState>(options); })) {}

Session::~Session() {
    clFinish(queue());
}

const DeviceInfo& Session::device() const {
    return state_->interop.info;
}

cl_context Session::context() const {
    return state_->interop.context();
}

cl_command_queue Session::queue() const {
    return state_->interop.queue();
}

StrategyInfo Session::strategy() const {
    return state_->picker.current_info();
}

std::vector<StrategyInfo> Session::strategies() const {
    return state_->picker.all_info();
}

void Session::switch_strategy(std::string_view name) {
    naming_cl_errors([&] { state_->picker.pick(name); });
}

std::uint64_t Session::bytes_copied() const {
    cl_ulong by_layer = 0;
    if (device().sharing == Sharing::emulated) {
        check_cl("clGetContextInfo",
                 clGetContextInfo(context(), query_bytes_copied, sizeof by_layer, &by_layer, nullptr));
    }
    return state_->interop.bytes_copied + by_layer;
}

}  // namespace clgl
