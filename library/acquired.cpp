// Passes shared objects from GL to OpenCL and back, any number of them as one.
#include <fmt/core.h>

#include <clgl/acquired.hpp>
#include <span>

#include "cl_errors.hpp"
#include "session_state.hpp"

namespace clgl {

Acquired::Acquired(std::shared_ptr<SharedObject> object, Access access)
    : object_(std::move(object)), access_(access) {}

Acquired::Acquired(std::shared_ptr<Interop> interop, std::shared_ptr<SharedObject> object, Access access)
    : interop_(std::move(interop)), object_(std::move(object)), access_(access) {
    acquire_all(*interop_, this, 1);
}

Acquired::~Acquired() {
    if (interop_) release_all(*interop_, this, 1);
}

void Acquired::acquire_all(Interop& interop, Acquired* first, std::size_t count) {
    const std::span all(first, count);
    std::size_t claimed = 0;
    const auto work = [&] {
        for (Acquired& one : all) {
            one.object_->require_idle();
            one.object_->prepare(one.access_);
            one.object_->held = one.access_;
            ++claimed;
        }
        Batch batch;
        for (Acquired& one : all) {
            one.memory_ = one.object_->acquire(batch, one.access_);
            one.queue_ = interop.queue();
            one.storage_ = one.object_->storage();
            const auto [width, height, depth] = one.object_->extent();
            one.size_ = {static_cast<int>(width), static_cast<int>(height)};
            one.depth_ = static_cast<int>(depth);
        }
        batch.acquire(interop);
    };
    try {
        naming_cl_errors([&] { observed(interop.observer, Observer::Step::acquire, work); });
    } catch (...) {
        for (Acquired& one : all.first(claimed)) one.object_->held.reset();
        throw;
    }
}

void Acquired::release_all(Interop& interop, Acquired* first, std::size_t count) noexcept {
    const std::span all(first, count);
    for (Acquired& one : all) one.object_->held.reset();
    const auto work = [&] {
        Batch batch;
        for (Acquired& one : all) one.object_->release(batch, one.access_);
        batch.release(interop);
        for (Acquired& one : all) one.object_->after_release();
    };
    try {
        naming_cl_errors([&] { observed(interop.observer, Observer::Step::release, work); });
    } catch (...) {
        for (Acquired& one : all) one.object_->release_failure = std::current_exception();
    }
}

Acquirable::Acquirable(Session& session)
    : session_(session.state()), object_(std::make_unique<std::shared_ptr<SharedObject>>()) {
    session_->require_current();
}

Acquirable::Acquirable(Acquirable&& other) noexcept = default;

Acquirable& Acquirable::operator=(Acquirable&& other) noexcept {
    Acquirable taken(std::move(other));  // Ends up with what this held, and destroys it in the right order.
    std::swap(session_, taken.session_);
    std::swap(object_, taken.object_);
    return *this;
}

Acquirable::~Acquirable() {
    if (session_) session_->picker.forget(*object_);
}

SessionState& Acquirable::session() const {
    if (!session_) throw Error(Fault::bad_input, "this shared object has been moved from");
    return *session_;
}

SessionState& Acquirable::current_session() const {
    session().require_current();
    return *session_;
}

std::shared_ptr<SharedObject>& Acquirable::object() const {
    std::ignore = session();
    return *object_;
}

Acquired Acquirable::acquire_for(Access access) {
    return {{session_, &current_session().interop}, object(), access};
}

AcquiredSet::AcquiredSet(const std::vector<Claim>& claims) {
    members_.reserve(claims.size());
    for (const auto& [object, access] : claims) {
        Interop& interop = object.current_session().interop;
        if (!interop_) interop_ = {object.session_, &interop};
        if (interop_.get() != &interop)
            throw Error(Fault::bad_input, "objects that are acquired together must be of one session");
        members_.push_back(Acquired(object.object(), access));
    }
    if (interop_) Acquired::acquire_all(*interop_, members_.data(), members_.size());
}

AcquiredSet::~AcquiredSet() {
    if (interop_) Acquired::release_all(*interop_, members_.data(), members_.size());
}

const Acquired& AcquiredSet::operator[](std::size_t index) const {
    if (index >= size())
        throw Error(Fault::bad_input, fmt::format("there is no member {} in a set of {}", index, size()));
    return members_[index];
}

}  // namespace clgl
