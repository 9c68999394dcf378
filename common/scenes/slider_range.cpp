// Keeps sliders to what the device can do. --set may go beyond.
#include <algorithm>

#include "cl_api.hpp"
#include "scene.hpp"

namespace clgl {
namespace {

/// A cautious estimate, from what every driver reports.
double operations_a_second(const cl::Device& device) {
    constexpr cl_uint intel = 0x8086;
    // NVIDIA's and AMD's compute units have 64 lanes or more. Intel's have 8, as a core with AVX does.
    const bool has_wide_units = device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_GPU &&
                                device.getInfo<CL_DEVICE_VENDOR_ID>() != intel;
    const double multiply_adds =
        (has_wide_units ? 64.0 : 8.0) * device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    // Some drivers give no clock.
    const cl_uint megahertz = device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>();
    return 2 * multiply_adds * (megahertz != 0 ? megahertz : 1000) * 1e6;
}

}  // namespace

Parameter::Integers slider_range(const Parameter& parameter, const Session& session, Size frame) {
    Parameter::Integers range = std::get<Parameter::Integers>(parameter.values);
    if (parameter.affordable == nullptr || frame.empty()) return range;
    constexpr double longest_frame_seconds = 0.2;
    const double operations =
        longest_frame_seconds * operations_a_second(cl::Device(session.device().id, true));
    const double initial = parse_number<int>(parameter.initial).value();
    range.most =
        static_cast<int>(std::clamp<double>(parameter.affordable(operations, frame), initial, range.most));
    return range;
}

}  // namespace clgl
