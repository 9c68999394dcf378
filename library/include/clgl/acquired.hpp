// The time during which OpenCL owns an object that it shares with GL.
#pragma once

#include <clgl/session.hpp>
#include <clgl/size.hpp>
#include <cstddef>
#include <memory>
#include <vector>

namespace clgl {

class SharedObject;
struct Interop;

enum class Access {
    write,       ///< Starts a new frame. Write all of it: what it held before is undefined.
    read,        ///< Reads the newest frame.
    read_write,  ///< Changes the newest frame in place.
};

/// What the cl_mem of an acquired object is. For a picture, Program hides the difference.
enum class Storage {
    image,   ///< An image, for write_imagef and read_imagef.
    buffer,  ///< For a picture: one uint 0xAARRGGBB a pixel, in rows of row_stride(width) pixels.
};

/// OpenCL owns the object for as long as this lives. Leaving its scope, by an exception too, hands
/// it back to GL. If that fails, the next use of the object throws.
class CLGL_API Acquired {
public:
    /// Use `acquire` on the object.
    Acquired(std::shared_ptr<Interop> interop, std::shared_ptr<SharedObject> object, Access access);
    Acquired(Acquired&&) noexcept = default;
    Acquired& operator=(Acquired&&) = delete;
    ~Acquired();

    /// For work on queue(). It may differ from one acquire to the next.
    [[nodiscard]] cl_mem memory() const { return memory_; }
    /// That of the object's session.
    [[nodiscard]] cl_command_queue queue() const { return queue_; }
    [[nodiscard]] Access access() const { return access_; }
    [[nodiscard]] Storage storage() const { return storage_; }
    /// Of a picture or texture; empty for a buffer. The layers of a 1D array count as rows.
    [[nodiscard]] Size size() const { return size_; }
    /// The slices of a 3D texture or the layers of a 2D array; otherwise 1, and 0 for a buffer.
    [[nodiscard]] int depth() const { return depth_; }

private:
    friend class AcquiredSet;
    Acquired(std::shared_ptr<SharedObject> object, Access access);
    static void acquire_all(Interop& interop, Acquired* first, std::size_t count);
    static void release_all(Interop& interop, Acquired* first, std::size_t count) noexcept;

    std::shared_ptr<Interop> interop_;  // Null in a set, which releases its members together.
    std::shared_ptr<SharedObject> object_;
    Access access_;
    cl_mem memory_ = nullptr;
    cl_command_queue queue_ = nullptr;
    Storage storage_ = Storage::buffer;
    Size size_;
    int depth_ = 0;
};

/// Anything that can be acquired. It can be moved, and keeps what it needs of its session alive.
class CLGL_API Acquirable {
public:
    Acquirable(const Acquirable&) = delete;
    Acquirable& operator=(const Acquirable&) = delete;

protected:
    explicit Acquirable(Session& session);
    Acquirable(Acquirable&& other) noexcept;
    Acquirable& operator=(Acquirable&& other) noexcept;
    ~Acquirable();

    /// Throws if this has been moved from.
    [[nodiscard]] SessionState& session() const;
    /// Likewise, and if the session's GL context is not current.
    [[nodiscard]] SessionState& current_session() const;
    [[nodiscard]] Acquired acquire_for(Access access);

    /// The session replaces what this points to when its strategy changes.
    [[nodiscard]] std::shared_ptr<SharedObject>& object() const;

private:
    friend class AcquiredSet;
    std::shared_ptr<SessionState> session_;
    std::unique_ptr<std::shared_ptr<SharedObject>> object_;
};

/// One member of an AcquiredSet.
struct Claim {
    Acquirable& object;
    Access access;
};

/// Acquires and releases several objects of one session as one, so that a GPU switches contexts only once:
///
///   const clgl::AcquiredSet held({{colour, clgl::Access::read}, {picture, clgl::Access::write}});
///   program.paint("tone_map", held[1], held[0]);
class CLGL_API AcquiredSet {
public:
    /// If it throws, none is held.
    explicit AcquiredSet(const std::vector<Claim>& claims);
    AcquiredSet(std::initializer_list<Claim> claims) : AcquiredSet(std::vector<Claim>(claims)) {}
    AcquiredSet(AcquiredSet&&) noexcept = default;
    AcquiredSet& operator=(AcquiredSet&&) = delete;
    ~AcquiredSet();

    /// In the order of the claims.
    [[nodiscard]] const Acquired& operator[](std::size_t index) const;
    [[nodiscard]] std::size_t size() const { return members_.size(); }

private:
    std::shared_ptr<Interop> interop_;
    std::vector<Acquired> members_;
};

}  // namespace clgl
