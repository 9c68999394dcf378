// PoCL compiles a kernel at its first launch, and holds back every other launch in the process meanwhile.
#pragma once

#include <atomic>
#include <clgl/clgl.hpp>
#include <filesystem>

namespace clgl {

/// Has another process draw one pixel with the file, which leaves its machine code in PoCL's cache. It does
/// nothing on other drivers, and returns early once `abandoned`. Failures are left for the real launch to
/// report.
void launch_elsewhere(const std::filesystem::path& kernel, const DeviceInfo& device, Storage storage,
                      const std::atomic<bool>& abandoned);

}  // namespace clgl
