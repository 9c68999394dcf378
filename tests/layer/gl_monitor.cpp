#include "gl_monitor.hpp"

#include <EGL/egl.h>
#include <dlfcn.h>
#include <glad/gl.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <string_view>
#include <vector>

namespace clgl::test {
namespace {

/// Counts of one context's writes and fences.
struct Timeline {
    int issued = 0;
    int last_write = 0;
    int flushed = 0;
    int complete = 0;
    std::vector<std::pair<Timeline*, int>> awaited;  ///< By glWaitSync.
};

struct Model {
    std::map<EGLContext, Timeline> contexts;
    std::map<GLsync, std::pair<Timeline*, int>> fences;
    int races = 0;
    int barriers = 0;

    Timeline& current() { return contexts[eglGetCurrentContext()]; }

    void read() {
        const Timeline* own = &current();
        for (const auto& [handle, other] : contexts)
            races += &other != own && other.complete < other.last_write ? 1 : 0;
    }
    void write() {
        read();
        current().last_write = ++current().issued;
    }
    void flush() { current().flushed = current().issued; }
    void finish() {
        flush();
        current().complete = current().issued;
        for (const auto& [other, point] : current().awaited)
            other->complete = std::max(other->complete, point);
    }
    void barrier() { ++barriers; }
    void wait(GLsync sync, bool on_host) {
        const auto [owner, point] = fences.at(sync);
        races += owner != &current() && owner->flushed < point ? 1 : 0;
        if (on_host) owner->complete = std::max(owner->complete, point);
        current().awaited.emplace_back(owner, point);
    }
};

std::atomic<bool> monitoring = false;
std::mutex model_mutex;
Model model;

GladGLContext real_functions{};

/// Calls the real function, and then `Note`: a member of Model. Any other `Note` makes the call itself.
template <auto Member, auto Note, typename Result, typename... Args>
Result watched(Args... args) {
    if constexpr (std::is_member_function_pointer_v<decltype(Note)>) {
        (real_functions.*Member)(args...);
        const std::lock_guard lock(model_mutex);
        (model.*Note)();
    } else {
        return Note(real_functions.*Member, args...);
    }
}

GLsync note_fence(PFNGLFENCESYNCPROC real, GLenum condition, GLbitfield flags) {
    GLsync sync = real(condition, flags);
    const std::lock_guard lock(model_mutex);
    model.fences[sync] = {&model.current(), ++model.current().issued};
    return sync;
}

template <typename Result>
Result note_wait(Result (*real)(GLsync, GLbitfield, GLuint64), GLsync sync, GLbitfield flags,
                 GLuint64 timeout) {
    {
        const std::lock_guard lock(model_mutex);
        model.wait(sync, !std::is_void_v<Result>);
    }
    return real(sync, flags, timeout);
}

using AnyFunction = void (*)();

template <auto Member, auto Note>
AnyFunction watch(AnyFunction real) {
    using Function = std::remove_cvref_t<decltype(GladGLContext{}.*Member)>;
    if (real_functions.*Member == nullptr) real_functions.*Member = reinterpret_cast<Function>(real);
    return reinterpret_cast<AnyFunction>(Function{watched<Member, Note>});
}

AnyFunction watched_function(std::string_view name, AnyFunction real) {
#define CLGL_WATCH(function, note) \
    if (name == "gl" #function) return watch<&GladGLContext::function, note>(real)
    CLGL_WATCH(Clear, &Model::write);
    CLGL_WATCH(DispatchCompute, &Model::write);
    CLGL_WATCH(TexImage2D, &Model::write);
    CLGL_WATCH(TexSubImage2D, &Model::write);
    CLGL_WATCH(GetTexImage, &Model::read);
    CLGL_WATCH(GetTexLevelParameteriv, &Model::read);
    CLGL_WATCH(Flush, &Model::flush);
    CLGL_WATCH(Finish, &Model::finish);
    CLGL_WATCH(MemoryBarrier, &Model::barrier);
    CLGL_WATCH(FenceSync, note_fence);
    CLGL_WATCH(WaitSync, note_wait<void>);
    CLGL_WATCH(ClientWaitSync, note_wait<GLenum>);
    return real;
}

}  // namespace

GlMonitor::GlMonitor() {
    const std::lock_guard lock(model_mutex);
    model = {};
    monitoring = true;
}

GlMonitor::~GlMonitor() {
    monitoring = false;
}

bool GlMonitor::all_complete() {
    const std::lock_guard lock(model_mutex);
    return std::ranges::all_of(
        model.contexts, [](const auto& entry) { return entry.second.complete >= entry.second.last_write; });
}

int GlMonitor::races() {
    const std::lock_guard lock(model_mutex);
    return model.races;
}

int GlMonitor::memory_barriers() {
    const std::lock_guard lock(model_mutex);
    return model.barriers;
}

}  // namespace clgl::test

/// The program's own definition comes before EGL's, for the layer too.
extern "C" [[gnu::visibility("default")]] clgl::test::AnyFunction eglGetProcAddress(const char* procname) {
    static const auto real =
        reinterpret_cast<decltype(&eglGetProcAddress)>(dlsym(RTLD_NEXT, "eglGetProcAddress"));
    return clgl::test::monitoring ? clgl::test::watched_function(procname, real(procname)) : real(procname);
}
