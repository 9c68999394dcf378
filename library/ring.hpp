// The frames in flight of one picture or buffer: which is the newest, and which GL is showing.
#pragma once

#include <exception>
#include <functional>
#include <vector>

#include "strategy.hpp"

namespace clgl {

class Ring {
public:
    Ring(const Ring&) = delete;
    Ring& operator=(const Ring&) = delete;
    virtual ~Ring();

    cl_mem acquire(Access access);
    /// A failure is kept, and thrown by the next call.
    void release() noexcept;
    void advance();
    [[nodiscard]] bool wants_frame() const;
    [[nodiscard]] int depth() const { return static_cast<int>(slots_.size()); }
    /// Throws if OpenCL holds it, or if the last release failed.
    void require_idle();

    /// An equal ring on another strategy, holding this one's newest frame.
    [[nodiscard]] virtual std::unique_ptr<Ring> moved_to(const Strategy& strategy) = 0;
    [[nodiscard]] virtual Storage storage() const { return Storage::buffer; }
    [[nodiscard]] virtual Size size() const { return {}; }

protected:
    Ring(Interop& interop, const Strategy& strategy, int depth,
         const std::function<std::unique_ptr<SharedMemory>()>& share);

    // Each waits until GL may use the memory. It counts as in use until done_in_gl or the next acquire.
    GlBufferRange shown();
    GlBufferRange newest();
    GlBufferRange newest_for_writing();
    void done_in_gl();

    /// Runs before OpenCL takes a frame over.
    virtual void before_acquire(Access /*access*/) {}
    /// Changes whenever shown() would give other pixels.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    [[nodiscard]] bool shows_newest() const { return unshown_ % depth() == 0; }
    [[nodiscard]] bool has_contents() const { return has_contents_; }

    Interop& interop_;

private:
    struct Slot {
        std::unique_ptr<SharedMemory> memory;
        bool released = false;  ///< And not yet waited for.
        bool gl_uses = false;
        bool gl_wrote = false;
    };
    GlBufferRange lend_to_gl(Slot& slot);

    std::vector<Slot> slots_;
    bool batches_;
    int newest_ = 0;
    int unshown_ = 0;
    bool filling_ = true;
    bool has_contents_ = false;
    std::uint64_t version_ = 1;
    std::optional<Access> held_;
    std::exception_ptr release_failure_;
};

}  // namespace clgl
