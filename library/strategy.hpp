// What a sharing strategy is. To add one: a file that defines a Strategy, and a line in the list below.
#pragma once

#include <array>
#include <clgl/error.hpp>
#include <clgl/shared.hpp>
#include <memory>
#include <string>

#include "batch.hpp"
#include "interop.hpp"
#include "shader_copier.hpp"

namespace clgl {

/// One piece of memory that goes back and forth: acquire, release, wait, done_in_gl, acquire...
class SharedMemory {
public:
    virtual ~SharedMemory() = default;

    /// Passes it to OpenCL for work on the queue, now or with `batch`. `gl_wrote` says that GL changed it.
    virtual cl_mem acquire(Batch& batch, bool gl_wrote) = 0;
    /// Starts passing it back, behind the work on the queue, and does not wait for that.
    virtual void release(Batch& batch, bool cl_wrote) = 0;
    /// Returns once GL commands may use it.
    virtual void wait() = 0;
    /// Every GL command that uses it has now been issued.
    virtual void done_in_gl() {}
    /// The same, where `acquire` follows at once.
    virtual void done_before_acquire() { done_in_gl(); }

    /// The GL buffer, or the texture.
    [[nodiscard]] virtual GlBufferRange gl_object() const = 0;
};

/// Why a strategy cannot be used. By default, nothing stands in its way.
struct Problem {
    Reason reason = Reason::none;
    std::string text;
    int code = 0;  ///< OpenCL's, where a call failed.
};

struct Strategy {
    std::string_view name;
    std::string_view summary;
    /// What rules it out, going by what the drivers list.
    Problem (*why_unavailable)(const Interop&);
    std::unique_ptr<SharedMemory> (*share_buffer)(Interop&, std::size_t bytes);
    /// Null where pictures travel in buffers.
    std::unique_ptr<SharedMemory> (*share_texture)(Interop&, Size) = nullptr;
    /// It needs cl_khr_gl_sharing, so it is emulated wherever that is.
    bool uses_gl_sharing = false;
    /// OpenCL should fill every frame in flight before GL draws any. See FramePacing.
    bool batches = false;

    [[nodiscard]] Storage picture_storage() const {
        return share_texture != nullptr ? Storage::image : Storage::buffer;
    }
};

extern const Strategy external_strategy, texture_strategy, buffer_strategy, copy_strategy;

/// Fastest first, when nothing is emulated.
inline constexpr std::array all_strategies{
    &external_strategy,
    &texture_strategy,
    &buffer_strategy,
    &copy_strategy,
};

/// Throws unless the device has images that large.
void require_image_size(const Interop& interop, Size size);

/// Opens `external`'s allocator on another thread, since that takes as long as creating a context.
std::future<void> start_allocator(const Interop& interop);

}  // namespace clgl
