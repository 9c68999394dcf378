#include "gl_worker.hpp"

#include <bit>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <future>
#include <mutex>

#include "driver.hpp"
#include "es_functions.hpp"
#include "threads.hpp"

namespace clgl::layer {

/// What the thread and its owner share. Either may be the last to go.
struct GlWorker::Inbox {
    enum class State { open, closing, closed };

    GlHandles program;
    long process = process_id();
    ShaderCopier* copier = nullptr;    // For the thread alone.
    PFNGLFINISHPROC finish = nullptr;  // GLX and EGL give the same address for every context.
    PFNGLFLUSHPROC flush = nullptr;
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<Job> jobs;
    State state = State::open;
    bool exiting = false;

    /// A forked child has no worker, and its copy of the mutex may be locked for good.
    [[nodiscard]] bool forked() const { return process != process_id(); }

    /// Takes no more jobs, and waits for the queued ones. At exit the thread then leaves GL untouched,
    /// as its libraries are being shut down.
    void close(bool at_exit, std::chrono::milliseconds timeout) {
        if (forked()) return;
        std::unique_lock lock(mutex);
        if (state == State::open) {
            state = State::closing;
            exiting = at_exit;
        }
        changed.notify_all();
        changed.wait_for(lock, timeout, [&] { return state != State::closing; });
    }

    Job next_job() {
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return !jobs.empty() || state != State::open; });
        if (jobs.empty() && exiting) {
            state = State::closed;
            changed.notify_all();
            changed.wait(lock, [] { return false; });
        }
        if (jobs.empty()) return nullptr;
        Job job = std::move(jobs.front());
        jobs.pop_front();
        return job;
    }
};

namespace {

using Inbox = GlWorker::Inbox;

/// Many programs close their display, or exit, before they release their OpenCL context.
class Workers {
public:
    static void add(const std::shared_ptr<Inbox>& inbox) {
        // Registered after GL's own exit handlers, so it runs before them.
        static std::once_flag once;
        std::call_once(once, before_threads_end, [] { close_all(nullptr); });
        watch_display(inbox->program, close_all);
        const std::lock_guard lock(mutex);
        std::erase_if(list(), [](const auto& entry) { return entry.expired(); });
        list().push_back(inbox);
    }

private:
    /// A null display stands for the program's exit.
    static void close_all(void* display) {
        const std::lock_guard lock(mutex);
        for (const auto& entry : list()) {
            const auto inbox = entry.lock();
            if (inbox && (display == nullptr || inbox->program.display == display))
                inbox->close(display == nullptr, std::chrono::seconds(5));
        }
    }

    static std::vector<std::weak_ptr<Inbox>>& list() {
        static auto* const instance = new std::vector<std::weak_ptr<Inbox>>;
        return *instance;
    }
    static inline std::mutex mutex;
};

void serve(const std::shared_ptr<Inbox>& inbox, const ContextOpener& open_context,
           std::promise<void> started) {
    name_this_thread("clgl layer");
    try {
        const auto context = open_context();
        if (!context) {
            refuse(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR,
                   "the properties name no GL context that an OpenGL 3.3 or OpenGL ES 3.1 context can share "
                   "with");
        }
        Gl gl(Gl::Api::desktop_or_es);
        if (gl.is_es()) stand_in_for_desktop(gl);
        ShaderCopier copier(gl);
        inbox->copier = &copier;
        inbox->finish = gl.Finish;
        inbox->flush = gl.Flush;
        started.set_value();
        while (const GlWorker::Job job = inbox->next_job()) job(gl);
    } catch (...) {
        started.set_exception(std::current_exception());
    }
    const std::lock_guard lock(inbox->mutex);
    inbox->state = Inbox::State::closed;
    inbox->changed.notify_all();
}

}  // namespace

GlWorker::GlWorker(const GlHandles& program) : inbox_(std::make_shared<Inbox>()) {
    inbox_->program = program;
    std::promise<void> started;
    std::future<void> outcome = started.get_future();
    std::thread thread(serve, inbox_, prepare_private_context(program), std::move(started));
    thread_ = thread.get_id();
    try {
        outcome.get();
    } catch (...) {
        thread.join();
        throw;
    }
    thread.detach();
    Workers::add(inbox_);
}

/// This may run on the worker itself, or in a callback of the driver that a job is waiting for; so the thread
/// is never joined.
GlWorker::~GlWorker() {
    inbox_->close(false, std::chrono::milliseconds(thread_ == std::this_thread::get_id() ? 0 : 100));
}

void GlWorker::call(const Job& job) {
    // A job that completes an event can end up in a callback of the program, and from there here.
    if (thread_ == std::this_thread::get_id()) return job(copier().gl());
    const auto task = std::make_shared<std::packaged_task<void(const Gl&)>>(std::cref(job));
    std::future<void> outcome = task->get_future();
    if (!post([task](const Gl& gl) { (*task)(gl); })) {
        refuse(CL_INVALID_CONTEXT, "the GL context's display has been closed, or this is a forked child");
    }
    // Waking this thread again would add a fifth to the copy of a 1920x1080 picture, so a short job is
    // awaited awake. Yielding leaves the core to anything that needs it.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(400);
    while (outcome.wait_for(std::chrono::seconds(0)) == std::future_status::timeout &&
           std::chrono::steady_clock::now() < deadline) {
        std::this_thread::yield();
    }
    outcome.get();
}

bool GlWorker::post(Job job) {
    const std::shared_ptr inbox = inbox_;  // The job may destroy this worker as soon as it is queued.
    if (inbox->forked()) return false;
    {
        const std::lock_guard lock(inbox->mutex);
        if (inbox->state != Inbox::State::open) return false;
        inbox->jobs.push_back(std::move(job));
    }
    inbox->changed.notify_all();
    return true;
}

ShaderCopier& GlWorker::copier() const {
    return *inbox_->copier;
}

bool GlWorker::caller_has_context() const {
    return thread_ != std::this_thread::get_id() && current_context(inbox_->program.system) != nullptr;
}

void GlWorker::finish_caller() const {
    if (caller_has_context()) inbox_->finish();
}

void GlWorker::flush_caller() const {
    if (caller_has_context()) inbox_->flush();
}

void* current_context(WindowSystem system) {
    const std::optional<GlBinding> binding = current_gl_binding();
    return binding && binding->system == system ? std::bit_cast<void*>(binding->context) : nullptr;
}

}  // namespace clgl::layer
