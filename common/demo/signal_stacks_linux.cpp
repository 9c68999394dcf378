// A kernel that overflows the stack of a driver's thread leaves no room there for the crash handler. Only a
// thread itself can give its handlers another stack, so every thread of the program starts by doing that.
#include <dlfcn.h>
#include <pthread.h>

#include <cerrno>
#include <csignal>
#include <memory>

namespace clgl {
namespace {

class SignalStack {
public:
    SignalStack() {
        const stack_t stack{.ss_sp = memory_.get(), .ss_flags = 0, .ss_size = bytes};
        sigaltstack(&stack, &previous_);
    }
    SignalStack(const SignalStack&) = delete;
    SignalStack& operator=(const SignalStack&) = delete;
    ~SignalStack() { sigaltstack(&previous_, nullptr); }

private:
    static constexpr std::size_t bytes = std::size_t{64} << 10;
    std::unique_ptr<char[]> memory_ = std::make_unique_for_overwrite<char[]>(bytes);
    stack_t previous_{};
};

const SignalStack main_threads_stack;

struct ThreadStart {
    void* (*routine)(void*);
    void* argument;
};

void* run_with_signal_stack(void* start) {
    const auto [routine, argument] = *std::unique_ptr<ThreadStart>(static_cast<ThreadStart*>(start));
    const SignalStack stack;
    return routine(argument);
}

}  // namespace
}  // namespace clgl

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] int pthread_create(pthread_t* thread,
                                                             const pthread_attr_t* attributes,
                                                             void* (*routine)(void*),
                                                             void* argument) noexcept {
    static auto* const next = reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
    auto* start = new (std::nothrow) clgl::ThreadStart{routine, argument};
    const int failure =
        start != nullptr ? next(thread, attributes, clgl::run_with_signal_stack, start) : EAGAIN;
    if (failure != 0) delete start;
    return failure;
}
