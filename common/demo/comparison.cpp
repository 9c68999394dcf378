#include "comparison.hpp"

#include <algorithm>

namespace clgl {

void Comparison::start() {
    const std::vector<DeviceEntry> devices = list_devices();
    const auto in_use = std::ranges::find(devices, stage_.session().device().id,
                                          [](const DeviceEntry& entry) { return entry.device(); });
    bench_.emplace(display_, std::to_string(in_use->platform_index), std::to_string(in_use->device_index));
    bench_->start({stage_.scene_info(), stage_.parameters(), stage_.files(), display_.canvas().size}, {});
}

void Comparison::step() {
    if (!bench_) return;
    stage_.loop().drain();
    // Offscreen, so that vsync and the compositor stay out of the figures.
    display_.draw_offscreen(bench_->results().size);
    bench_->step();
    display_.draw_in_window();
    stage_.timer().skip_gap();
    if (bench_->progress() < 1) return;
    results_ = bench_->results();
    bench_.reset();
}

void Comparison::close() {
    bench_.reset();
    results_ = {};
}

}  // namespace clgl
