// The memory of a SharedBuffer or SharedPicture: a slot for each frame in flight, and which API has it.
#pragma once

#include <functional>
#include <vector>

#include "frame_pacing.hpp"
#include "shared_object.hpp"

namespace clgl {

class Ring : public SharedObject {
public:
    /// Of plain bytes.
    Ring(Interop& interop, const Strategy& strategy, std::size_t bytes, int depth);
    ~Ring() override;

    cl_mem acquire(Batch& batch, Access access) override;
    void release(Batch& batch, Access access) override;

    void advance();
    [[nodiscard]] const FramePacing& pacing() const { return pacing_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// An equal ring on another strategy, holding this one's newest frame.
    [[nodiscard]] virtual std::shared_ptr<Ring> moved_to(const Strategy& strategy);

    // Each waits until GL may use the memory. It counts as in use until done_in_gl or the next acquire.
    GlBufferRange shown();
    GlBufferRange newest();
    GlBufferRange newest_for_writing();

protected:
    Ring(Interop& interop, const Strategy& strategy, std::size_t bytes, int depth,
         const std::function<std::unique_ptr<SharedMemory>()>& share);

    void done_in_gl();
    /// Changes whenever shown() would give other contents.
    [[nodiscard]] std::uint64_t version() const { return version_; }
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

    std::size_t bytes_;
    FramePacing pacing_;
    std::vector<Slot> slots_;
    bool has_contents_ = false;
    std::uint64_t version_ = 1;
};

}  // namespace clgl
