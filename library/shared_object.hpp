// The inside of anything that can be acquired: a picture, a buffer, or an object of the program's own.
#pragma once

#include <exception>
#include <optional>

#include "strategy.hpp"

namespace clgl {

class SharedObject {
public:
    SharedObject(const SharedObject&) = delete;
    SharedObject& operator=(const SharedObject&) = delete;
    virtual ~SharedObject() = default;

    /// Throws if OpenCL holds it, or if its last release failed.
    void require_idle() {
        if (held) throw Error(Fault::bad_input, "the shared object is still acquired: end that scope first");
        if (release_failure) std::rethrow_exception(std::exchange(release_failure, nullptr));
    }

    /// All that may refuse an acquire, and GL's work ahead of it.
    virtual void prepare(Access /*access*/) {}
    virtual cl_mem acquire(Batch& batch, Access access) = 0;
    virtual void release(Batch& batch, Access access) = 0;
    /// Follows the release of the whole batch.
    virtual void after_release() {}

    [[nodiscard]] virtual Storage storage() const { return Storage::buffer; }
    /// Zeros for a buffer.
    [[nodiscard]] virtual Extent extent() const { return {}; }

    std::optional<Access> held;
    /// A destructor cannot throw it, so the next use does.
    std::exception_ptr release_failure;

protected:
    SharedObject() = default;
};

}  // namespace clgl
