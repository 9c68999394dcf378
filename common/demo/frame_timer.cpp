#include "frame_timer.hpp"

#include <algorithm>

#include "cl_errors.hpp"
#include "trace.hpp"

namespace clgl {
namespace {

double milliseconds(Observer::Clock::duration duration) {
    return std::chrono::duration<double, std::milli>(duration).count();
}

}  // namespace

void FrameTimer::restart(std::uint64_t bytes_copied_so_far, std::size_t warm_up) {
    if (trace_ != nullptr) trace_->forget_latest();
    records_.clear();
    presented_ = 0;
    current_ = nullptr;
    batch_length_ = 0;
    warm_up_ = warm_up;
    last_bytes_ = bytes_copied_so_far;
    skip_gap();
    const std::scoped_lock lock(mutex_);
    samples_.clear();
}

void FrameTimer::skip_gap() {
    const std::scoped_lock lock(mutex_);
    last_present_ = Clock::now();
    cpu_start_ = cpu_milliseconds();
    cpu_frames_ = 0;
}

void FrameTimer::begin_enqueue(int index) {
    current_ = &records_.emplace_back(Record{.index = index});
    enqueued_since_present_ = true;
}

void FrameTimer::begin_present() {
    current_ = &records_[presented_];
    current_->starts_batch = std::exchange(enqueued_since_present_, false);
}

void FrameTimer::end_present(std::uint64_t bytes_copied_so_far) {
    const auto now = Clock::now();
    current_->sample.frame_ms = milliseconds(now - std::exchange(last_present_, now));
    current_->sample.bytes_copied +=
        static_cast<double>(bytes_copied_so_far - std::exchange(last_bytes_, bytes_copied_so_far));
    current_ = nullptr;
    ++presented_;
    flush();
}

void FrameTimer::flush() {
    const auto is_done = [](const KernelRun& run) {
        return run.event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() <= CL_COMPLETE;
    };
    for (; presented_ > 0 && std::ranges::all_of(records_.front().kernels, is_done); --presented_) {
        settle(records_.front());
        records_.pop_front();
    }
}

/// Returns when the last of them ended.
Observer::Clock::time_point FrameTimer::settle_kernels(Record& record) {
    Phases& phases = record.sample.phases;
    Clock::time_point end;
    for (const KernelRun& run : record.kernels) {
        check_cl("kernel " + run.name, run.event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>());
        cl_ulong queued = 0, started = 0, ended = 0;
        clGetEventProfilingInfo(run.event(), CL_PROFILING_COMMAND_QUEUED, sizeof queued, &queued, nullptr);
        clGetEventProfilingInfo(run.event(), CL_PROFILING_COMMAND_START, sizeof started, &started, nullptr);
        clGetEventProfilingInfo(run.event(), CL_PROFILING_COMMAND_END, sizeof ended, &ended, nullptr);
        // Some drivers refuse, and rusticl counts from 0. The hand-over cannot then be told from the kernel.
        if (queued == 0 || ended == 0) {
            phases.kernel = phases.hand_over = missing_time;
            continue;
        }
        // The device's clock is tied to ours by the one moment that both saw: the enqueue.
        const auto on_host = [&](cl_ulong time) {
            return run.queued + std::chrono::nanoseconds(static_cast<std::int64_t>(time - queued));
        };
        end = on_host(ended);
        phases.kernel += milliseconds(end - on_host(started));
        if (trace_ != nullptr)
            trace_->add({Trace::Track::opencl, run.name, record.index, on_host(started), end});
    }
    return end;
}

void FrameTimer::settle(Record& record) {
    const Clock::time_point kernels_end = settle_kernels(record);
    for (const Span& span : record.spans) {
        const bool hands_over = span.phase == &Phases::hand_over;
        const auto begin = hands_over ? std::clamp(kernels_end, span.begin, span.end) : span.begin;
        if (span.phase != nullptr) record.sample.phases.*span.phase += milliseconds(span.end - begin);
        if (trace_ == nullptr) continue;
        const bool outlasts_kernels = hands_over && begin == kernels_end;
        if (!outlasts_kernels || std::string_view(span.name) == "wait") {
            trace_->add({Trace::Track::host, span.name, record.index, span.begin, span.end});
        } else {
            // A call that blocks is only a wait, for as long as the kernels run.
            trace_->add({Trace::Track::host, "wait", record.index, span.begin, begin});
            trace_->add({Trace::Track::host, span.name, record.index, begin, span.end});
        }
        // The host was still held after the last kernel, so the queue was passing the memory back.
        if (outlasts_kernels) trace_->add({Trace::Track::opencl, "hand-over", record.index, begin, span.end});
    }

    const std::scoped_lock lock(mutex_);
    if (warm_up_ > 0 && samples_.size() == warm_up_) {
        samples_.clear();
        batch_length_ = warm_up_ = 0;
        cpu_start_ = cpu_milliseconds();
        cpu_frames_ = 0;
    }
    if (samples_.size() == most_frames) samples_.erase(samples_.begin(), samples_.begin() + most_frames / 4);
    samples_.push_back(record.sample);
    ++cpu_frames_;
    batch_length_ = record.starts_batch ? 1 : batch_length_ + 1;
    share_out_batch();
}

/// Frames that were computed together are shown in quick succession. Each gets an equal part of
/// their time, or the median would be that of the quick ones.
void FrameTimer::share_out_batch() {
    const auto batch = std::span(samples_).last(batch_length_);
    double total = 0;
    for (const FrameSample& sample : batch) total += sample.frame_ms;
    for (FrameSample& sample : batch) sample.frame_ms = total / static_cast<double>(batch.size());
}

std::span<const FrameSample> FrameTimer::latest_samples(double period) const {
    std::size_t count = 0;
    while (count < samples_.size() && period > 0) period -= samples_[samples_.size() - ++count].frame_ms;
    return samples().last(count);
}

Timings FrameTimer::timings() const {
    const std::scoped_lock lock(mutex_);
    Timings timings = summarise(samples_);
    timings.cpu_ms = cpu_ms();
    return timings;
}

double FrameTimer::cpu_ms() const {
    return (cpu_milliseconds() - cpu_start_) / static_cast<double>(std::max<std::size_t>(cpu_frames_, 1));
}

void FrameTimer::on_step(Step step, Clock::time_point begin, Clock::time_point end) {
    switch (step) {
        case Step::acquire: return add_span("acquire", &Phases::acquire, begin, end);
        case Step::release: return add_span("release", &Phases::hand_over, begin, end);
        case Step::wait: return add_span("wait", &Phases::hand_over, begin, end);
    }
}

void FrameTimer::on_kernel(const char* name, cl_event event, Clock::time_point queued) {
    if (current_ != nullptr) current_->kernels.push_back({name, cl::Event(event, true), queued});
}

void FrameTimer::add_span(const char* name, double Phases::*phase, Clock::time_point begin,
                          Clock::time_point end) {
    // Outside a frame it is the start-up probe, a change of strategy, or a repeat while paused.
    if (current_ != nullptr) current_->spans.push_back({name, phase, begin, end});
}

}  // namespace clgl
