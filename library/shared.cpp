// SharedPicture and SharedBuffer. They check their arguments, and leave the work to a Ring.
#include <fmt/core.h>

#include <clgl/shared.hpp>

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

void allocate_picture(SessionState& session, StrategyPicker::Owner& owner, Size size, int frames_in_flight) {
    check_picture_size(session.interop.gl, size);
    check_allocation(session.interop, picture_bytes(size), frames_in_flight);
    session.picker.allocate(owner, [&](const Strategy& strategy) {
        return std::make_shared<PictureRing>(session.interop, session.copier, strategy, size,
                                             frames_in_flight);
    });
}

void allocate_buffer(SessionState& session, StrategyPicker::Owner& owner, std::size_t bytes,
                     int frames_in_flight) {
    check_allocation(session.interop, bytes, frames_in_flight);
    session.picker.allocate(owner, [&](const Strategy& strategy) {
        return std::make_shared<Ring>(session.interop, strategy, bytes, frames_in_flight);
    });
}

}  // namespace

Ring& Shared::ring() const {
    return static_cast<Ring&>(*object());
}

template <typename Inside, typename Work>
decltype(auto) Shared::in_gl(Work work) {
    session().require_current();
    return naming_cl_errors([&] { return work(static_cast<Inside&>(ring())); });
}

bool Shared::wants_frame() const {
    return ring().pacing().wants_frame();
}

void Shared::advance() {
    in_gl<Ring>(std::mem_fn(&Ring::advance));
}

int Shared::frames_in_flight() const {
    return ring().pacing().depth();
}

SharedPicture::SharedPicture(Session& session, Size size, int frames_in_flight) : Shared(session) {
    allocate_picture(current_session(), object(), size, frames_in_flight);
}

Size SharedPicture::size() const {
    return static_cast<PictureRing&>(ring()).size();
}

void SharedPicture::resize(Size new_size) {
    if (new_size != size()) allocate_picture(current_session(), object(), new_size, frames_in_flight());
}

void SharedPicture::draw(RowOrder rows) {
    session().drawer.draw(texture(), size(), rows);
}

void SharedPicture::copy_to(unsigned texture) {
    in_gl<PictureRing>([&](PictureRing& picture) { picture.copy_to(texture); });
}

unsigned SharedPicture::texture() {
    return in_gl<PictureRing>(std::mem_fn(&PictureRing::texture));
}

unsigned SharedPicture::edit_texture() {
    return in_gl<PictureRing>(std::mem_fn(&PictureRing::edit_texture));
}

SharedBuffer::SharedBuffer(Session& session, std::size_t bytes, int frames_in_flight) : Shared(session) {
    allocate_buffer(current_session(), object(), bytes, frames_in_flight);
}

std::size_t SharedBuffer::bytes() const {
    return ring().bytes();
}

void SharedBuffer::resize(std::size_t new_bytes) {
    if (new_bytes != bytes()) allocate_buffer(current_session(), object(), new_bytes, frames_in_flight());
}

GlBufferRange SharedBuffer::gl_buffer() {
    return in_gl<Ring>(std::mem_fn(&Ring::shown));
}

GlBufferRange SharedBuffer::edit_gl_buffer() {
    return in_gl<Ring>(std::mem_fn(&Ring::newest_for_writing));
}

}  // namespace clgl
