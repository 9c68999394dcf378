#include "comparison.hpp"

#include <algorithm>

namespace clgl {

void Comparison::start() {
    const std::vector<DeviceEntry> devices = list_devices();
    const auto in_use = std::ranges::find(devices, stage_.session().device().id,
                                          [](const DeviceEntry& entry) { return entry.device(); });
    bench_.emplace(display_, std::to_string(in_use->platform_index), std::to_string(in_use->device_index));
    workload_.emplace(
        Workload{stage_.scene_info(), stage_.parameters(), stage_.files(), display_.canvas().size});
    routes_ = bench_->routes(workload_->scene);
    rows_.clear();
}

void Comparison::step() {
    stage_.loop().drain();
    // Offscreen, so that vsync and the compositor stay out of the figures.
    display_.draw_offscreen(workload_->size);
    rows_.push_back(bench_->measure(*workload_, routes_[rows_.size()]));
    display_.draw_in_window();
    stage_.timer().skip_gap();
    if (rows_.size() == routes_.size()) bench_.reset();
}

}  // namespace clgl
