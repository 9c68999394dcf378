#include "first_launch.hpp"

#include "device_selection.hpp"
#include "os/process.hpp"

namespace clgl {

void launch_elsewhere(const std::filesystem::path& kernel, const DeviceInfo& device, Storage storage,
                      const std::atomic<bool>& abandoned) {
    using namespace std::chrono_literals;
    const std::filesystem::path demo = executable_path();
    if (device.platform != pocl_platform_name || demo.stem() != "clgl") return;
    try {
        ChildProcess child({demo.string(), "--headless", "--frames=1", "--size=1x1",
                            "--kernel=" + kernel.string(), "--platform=" + device.platform,
                            "--device=" + device.name,
                            storage == Storage::image ? "--strategy=texture" : "--strategy=copy"});
        const auto deadline = std::chrono::steady_clock::now() + 60s;
        while (!abandoned && std::chrono::steady_clock::now() < deadline && !child.wait_for(50ms)) {
        }
    } catch (const Error&) {  // The program's file has gone.
    }
}

}  // namespace clgl
