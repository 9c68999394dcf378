// What is measured of each frame, and the statistics of a run.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

namespace clgl {

/// Stands for a time that the driver does not supply. It spreads to every mean, and is null in JSON.
inline constexpr double missing_time = std::numeric_limits<double>::quiet_NaN();
inline bool is_missing(double time) {
    return std::isnan(time);
}

/// Three significant digits and the unit, such as "0.341 ms" or "12.8 ms"; or "n/a".
std::string milliseconds_text(double time);

/// In milliseconds. With several frames in flight they overlap, and need not add up to the frame.
struct Phases {
    double acquire = 0;    ///< Host time passing memory to OpenCL.
    double kernel = 0;     ///< Device time, from the queue's profile.
    double hand_over = 0;  ///< Host time passing it back, less the wait for the kernels.
    double present = 0;    ///< Host time drawing and swapping.
    double overlay = 0;
};

struct PhaseName {
    const char* name;
    double Phases::*member;
};
inline constexpr std::array phase_names{
    PhaseName{"acquire", &Phases::acquire}, PhaseName{"kernel", &Phases::kernel},
    PhaseName{"hand_over", &Phases::hand_over}, PhaseName{"present", &Phases::present},
    PhaseName{"overlay", &Phases::overlay}};

struct FrameSample {
    double frame_ms = 0;
    Phases phases;
    double bytes_copied = 0;
};

/// All but the percentiles are means for one frame.
struct Timings {
    std::size_t frames = 0;
    double mean_ms = 0;
    double p50_ms = 0;
    double p99_ms = 0;
    Phases phases;
    double cpu_ms = 0;  ///< Of every thread of the process.
    double bytes_copied = 0;
};

Timings summarise(std::span<const FrameSample> samples);

/// The keys frame_ms, phase_ms, cpu_ms and bytes_copied of a report.
nlohmann::ordered_json timings_json(const Timings& timings);

}  // namespace clgl
