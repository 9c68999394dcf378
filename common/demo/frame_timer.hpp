// Times every frame without slowing it: host clocks and OpenCL's profiles, read once they are ready.
#pragma once

#include <clgl/observer.hpp>
#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "cl_api.hpp"
#include "os/usage.hpp"
#include "timings.hpp"

namespace clgl {

class Trace;

/// For each frame: begin_enqueue; later, in the same order, begin_present and end_present.
class FrameTimer final : public Observer {
public:
    /// The statistics cover at most so many of the latest frames, so that memory stays flat.
    static constexpr std::size_t most_frames = 16384;

    explicit FrameTimer(Trace* trace = nullptr) : trace_(trace) { samples_.reserve(most_frames); }

    /// Forgets all frames; none may be in flight. The first `warm_up` count only until another is shown.
    void restart(std::uint64_t bytes_copied_so_far, std::size_t warm_up = 0);
    /// The time since the last frame belongs to no frame: the loop was paused, for example.
    void skip_gap();

    void begin_enqueue(int index);
    void begin_present();
    /// Books the time that `work` takes. A null `phase` shows only in the trace.
    void time(const char* name, double Phases::*phase, const auto& work) {
        const auto begin = Clock::now();
        work();
        add_span(name, phase, begin, Clock::now());
    }
    /// For a copy that the session does not count.
    void count_copy(std::size_t bytes) { current_->sample.bytes_copied += static_cast<double>(bytes); }
    void end_present(std::uint64_t bytes_copied_so_far);
    /// Counts the frames that are still waiting for their profiles. The queue must be finished.
    void flush();

    /// Oldest first.
    [[nodiscard]] std::span<const FrameSample> samples() const { return samples_; }
    /// Those of the last so many milliseconds; at least one, if there is any.
    [[nodiscard]] std::span<const FrameSample> latest_samples(double period) const;
    /// Any thread may ask.
    [[nodiscard]] Timings timings() const;
    /// For one frame, since the last gap.
    [[nodiscard]] double cpu_ms() const;

    void on_step(Step step, Clock::time_point begin, Clock::time_point end) override;
    void on_kernel(const char* name, cl_event event, Clock::time_point queued) override;

private:
    struct Span {
        const char* name;
        double Phases::*phase;
        Clock::time_point begin, end;
    };
    struct KernelRun {
        std::string name;
        cl::Event event;
        Clock::time_point queued;
    };
    struct Record {
        int index = 0;
        bool starts_batch = false;
        std::vector<Span> spans;
        std::vector<KernelRun> kernels;
        FrameSample sample;
    };

    void add_span(const char* name, double Phases::*phase, Clock::time_point begin, Clock::time_point end);
    Clock::time_point settle_kernels(Record& record);
    void settle(Record& record);
    void share_out_batch();

    Trace* trace_;
    std::deque<Record> records_;  ///< The first `presented_` await their profiles; the rest are in flight.
    std::size_t presented_ = 0;
    Record* current_ = nullptr;
    bool enqueued_since_present_ = false;
    Clock::time_point last_present_ = Clock::now();
    std::uint64_t last_bytes_ = 0;

    mutable std::mutex mutex_;  ///< Held to change what `timings` reads.
    std::vector<FrameSample> samples_;
    std::size_t batch_length_ = 0;
    std::size_t warm_up_ = 0;
    double cpu_start_ = cpu_milliseconds();
    std::size_t cpu_frames_ = 0;
};

}  // namespace clgl
