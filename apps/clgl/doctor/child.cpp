#include "child.hpp"

#include <fmt/core.h>

#include <iostream>
#include <list>
#include <sstream>
#include <thread>
#include <utility>

#include "cl_errors.hpp"
#include "os/process.hpp"
#include "os/streams.hpp"
#include "probes.hpp"
#include "system.hpp"

namespace clgl::doctor {
namespace {

/// Time is counted in ticks, not by the clock, so that a suspended doctor does not wake to find hangs.
constexpr std::chrono::duration<double> tick{0.01};
constexpr int ticks_per_sample = 10;
/// A step that is still working, on a cold compile perhaps, gets this many times the timeout.
constexpr int busy_allowance = 20;

class Child {
public:
    Child(const Probe& probe, Outcome& outcome) : outcome_(outcome) {
        // CBOR, because a path need not be the UTF-8 that JSON text demands.
        std::string request;
        Json::to_cbor({{"environment", probe.environment}, {"job", probe.job}, {"argument", probe.argument}},
                      request);
        process_->write(request);
    }

    [[nodiscard]] std::int64_t id() const { return process_->id(); }

    /// Call it once a tick, with the seconds of sleep seen since. True once the outcome is complete.
    bool finished(double slept, double timeout) {
        if (const auto result = process_->wait_for({})) {
            const int signal = result->status - 128;
            conclude(*result,
                     signal > 0 && signal < 32
                         ? Failure{Trouble::crash, fmt::format("crashed ({})", describe_signal(signal))}
                         : Failure{Trouble::exit,
                                   fmt::format("ended the process with status {}", result->status)});
            return true;
        }
        const ChildProcess::Result so_far = process_->output_so_far();
        if (std::exchange(sent_, so_far.out.size()) != so_far.out.size()) asleep_ = waited_ = 0;
        asleep_ += slept;
        waited_ += tick.count();
        if (asleep_ < timeout && waited_ < timeout * busy_allowance) return false;
        // It is not waited for: a process that is stuck in the kernel may never die.
        static auto& abandoned = *new std::list<std::unique_ptr<ChildProcess>>;
        abandoned.emplace_back(std::move(process_))->kill();
        conclude(so_far, {Trouble::hang, asleep_ >= timeout ? fmt::format("hung (idle for {:g} s)", timeout)
                                                            : fmt::format("hung (no result in {:g} s)",
                                                                          timeout * busy_allowance)});
        return true;
    }

private:
    void conclude(const ChildProcess::Result& result, Failure death) {
        Json& facts = outcome_.facts;
        std::string line;
        for (std::istringstream lines(result.out); std::getline(lines, line) && !lines.eof();) {
            // A preloaded library may have printed before the probe took stdout.
            if (const Json fact = Json::parse(line, nullptr, false); fact.is_object()) facts.update(fact);
        }
        if (result.status == 0 && facts.contains("ending")) {
            outcome_.failure = facts["ending"];
            return;
        }
        std::string last_words;
        for (std::istringstream lines(result.err); std::getline(lines >> std::ws, line);) last_words = line;
        death.reason += " while " + facts.value("step", "starting");
        if (!last_words.empty()) death.reason += fmt::format("; it last printed \"{:.200}\"", last_words);
        outcome_.failure = std::move(death);
    }

    Outcome& outcome_;
    std::unique_ptr<ChildProcess> process_ = std::make_unique<ChildProcess>(
        std::vector<std::string>{executable_path().string(), "doctor", "--probe"});
    std::size_t sent_ = 0;
    double asleep_ = 0;
    double waited_ = 0;
};

}  // namespace

void Channel::send(const std::string& key, const Json& value) const {
    fmt::print(file_, "{}\n", Json{{key, value}}.dump(-1, ' ', false, Json::error_handler_t::replace));
    std::fflush(file_);
}

int serve_probe() {
    become_probe();
    const Json request = Json::from_cbor(std::cin);
    for (const auto& [name, value] : request.at("environment").get<Environment>()) set_variable(name, value);
    const Channel channel(take_stdout());
    channel.send("ending", attempt([&] { do_job(channel, request.at("job"), request.at("argument")); }));
    channel.step("exiting");  // Some drivers crash in their exit handlers, and that is a finding too.
    return 0;
}

void run_probes(const std::vector<Probe>& probes, const Options& options) {
    watch_children();
    std::vector<Outcome> outcomes(probes.size());
    std::list<Child> children;
    for (std::size_t next = 0, ticks = 1; next < probes.size() || !children.empty(); ++ticks) {
        for (; next < probes.size() && std::ssize(children) < options.jobs; ++next)
            children.emplace_back(probes[next], outcomes[next]);
        std::this_thread::sleep_for(tick);

        // A probe may be waiting for a lock that another holds, so only a sleep of all of them counts.
        std::set<std::int64_t> running;
        for (const Child& child : children) running.insert(child.id());
        const bool asleep = ticks % ticks_per_sample == 0 && !any_awake(running);
        const double slept = asleep ? tick.count() * ticks_per_sample : 0;
        children.remove_if([&](Child& child) { return child.finished(slept, options.timeout); });
    }
    for (std::size_t i = 0; i < probes.size(); ++i) probes[i].collect(outcomes[i]);
}

Failure attempt(const std::function<void()>& work) {
    try {
        naming_cl_errors(work);
        return {};
    } catch (const std::exception& error) {
        return {Trouble::error, error.what()};
    }
}

}  // namespace clgl::doctor
