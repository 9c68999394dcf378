// The public faces of the rings: they check arguments and put names to OpenCL's errors.
#include <fmt/core.h>

#include <clgl/shared.hpp>

#include "buffer_ring.hpp"
#include "cl_errors.hpp"
#include "gl_picture.hpp"
#include "picture_ring.hpp"
#include "session_state.hpp"

namespace clgl {
namespace {

void check_allocation(const Interop& interop, std::size_t bytes, int frames_in_flight) {
    if (frames_in_flight < 1 || frames_in_flight > 3) {
        throw Error(Fault::bad_input,
                    fmt::format("{} frames in flight were asked for; choose 1, 2 or 3", frames_in_flight));
    }
    const cl_ulong limit =
        naming_cl_errors([&] { return interop.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(); });
    if (bytes == 0 || bytes > limit) {
        throw Error(
            Fault::bad_input,
            fmt::format("{} bytes cannot be shared: {} allocates 1 to {} at a time; choose another size",
                        bytes, interop.info.name, limit));
    }
}

void allocate_picture(SessionState& session, std::unique_ptr<Ring>& owner, Size size, int frames_in_flight) {
    check_picture_size(session.interop.gl, size);
    check_allocation(session.interop, picture_bytes(size), frames_in_flight);
    session.picker.allocate(owner, [&](const Strategy& strategy) {
        return std::make_unique<PictureRing>(session.interop, session.presenter, strategy, size,
                                             frames_in_flight);
    });
}

void allocate_buffer(SessionState& session, std::unique_ptr<Ring>& owner, std::size_t bytes,
                     int frames_in_flight) {
    check_allocation(session.interop, bytes, frames_in_flight);
    session.picker.allocate(owner, [&](const Strategy& strategy) {
        return std::make_unique<BufferRing>(session.interop, strategy, bytes, frames_in_flight);
    });
}

PictureRing& as_picture(Ring& ring) {
    return static_cast<PictureRing&>(ring);
}

BufferRing& as_buffer(Ring& ring) {
    return static_cast<BufferRing&>(ring);
}

}  // namespace

Acquired::Acquired(Ring& ring, Access access)
    : ring_(ring), memory_(naming_cl_errors([&] { return ring.acquire(access); })) {}

Acquired::~Acquired() {
    ring_.release();
}

Storage Acquired::storage() const {
    return ring_.storage();
}

Size Acquired::size() const {
    return ring_.size();
}

Shared::Shared(Session& session) : session_(*session.state_) {}

Shared::~Shared() {
    session_.picker.forget(ring_);
}

Acquired Shared::acquire(Access access) {
    return {*ring_, access};
}

bool Shared::wants_frame() const {
    return ring_->wants_frame();
}

void Shared::advance() {
    naming_cl_errors([&] { ring_->advance(); });
}

int Shared::frames_in_flight() const {
    return ring_->depth();
}

SharedPicture::SharedPicture(Session& session, Size size, int frames_in_flight) : Shared(session) {
    allocate_picture(session_, ring_, size, frames_in_flight);
}

Size SharedPicture::size() const {
    return ring_->size();
}

void SharedPicture::resize(Size new_size) {
    if (new_size != size()) allocate_picture(session_, ring_, new_size, frames_in_flight());
}

void SharedPicture::draw(RowOrder rows) {
    session_.presenter.draw(texture(), size(), rows);
}

void SharedPicture::copy_to(unsigned texture) {
    naming_cl_errors([&] { as_picture(*ring_).copy_to(texture); });
}

unsigned SharedPicture::texture() {
    return naming_cl_errors([&] { return as_picture(*ring_).texture(); });
}

unsigned SharedPicture::edit_texture() {
    return naming_cl_errors([&] { return as_picture(*ring_).edit_texture(); });
}

SharedBuffer::SharedBuffer(Session& session, std::size_t bytes, int frames_in_flight) : Shared(session) {
    allocate_buffer(session_, ring_, bytes, frames_in_flight);
}

std::size_t SharedBuffer::bytes() const {
    return as_buffer(*ring_).bytes();
}

void SharedBuffer::resize(std::size_t new_bytes) {
    if (new_bytes != bytes()) allocate_buffer(session_, ring_, new_bytes, frames_in_flight());
}

GlBufferRange SharedBuffer::gl_buffer() {
    return naming_cl_errors([&] { return as_buffer(*ring_).shown(); });
}

GlBufferRange SharedBuffer::edit_gl_buffer() {
    return naming_cl_errors([&] { return as_buffer(*ring_).newest_for_writing(); });
}

}  // namespace clgl
