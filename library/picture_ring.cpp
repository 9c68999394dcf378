#include "picture_ring.hpp"

#include "gl_state.hpp"

namespace clgl {

PictureRing::PictureRing(Interop& interop, PictureCopier& copier, const Strategy& strategy, Size size,
                         int depth)
    : Ring(interop, strategy, picture_bytes(size), depth,
           [&] {
               return strategy.picture_storage() == Storage::image
                          ? strategy.share_texture(interop, size)
                          : strategy.share_buffer(interop, picture_bytes(size));
           }),
      copier_(copier),
      storage_(strategy.picture_storage()),
      size_(size) {}

std::shared_ptr<Ring> PictureRing::moved_to(const Strategy& strategy) {
    auto moved = std::make_shared<PictureRing>(interop_, copier_, strategy, size_, pacing().depth());
    copier_.barrier();
    if (has_contents() || edited_) copier_.copy(edit_texture(), {moved->edit_texture()}, size_);
    return moved;
}

void PictureRing::copy_to(GLuint name) {
    const PictureTarget target = copier_.examine(name, size_);
    copier_.barrier();
    if (!shows_newest()) store_edit();
    if (storage_ == Storage::image || edited_) {
        copier_.copy(texture(), target, size_);
    } else {
        unpack(shown(), target);
    }
}

GLuint PictureRing::texture() {
    if (storage_ == Storage::image) return shown().name;
    if (!shows_newest()) store_edit();
    if (!edited_ && own_version_ != version()) {
        unpack_own(shown());
        own_version_ = version();
    }
    lent_ = true;
    return own_texture_.name();
}

GLuint PictureRing::edit_texture() {
    if (storage_ == Storage::image) return newest_for_writing().name;
    require_idle();
    // Most edits follow one another, with only reads between them, and find the texture up to date.
    const bool up_to_date = edited_ || !has_contents() || (shows_newest() && own_version_ == version());
    if (!up_to_date) unpack_own(newest());
    edited_ = lent_ = true;
    return own_texture();
}

void PictureRing::prepare(Access access) {
    if (access == Access::write && pacing().depth() == 1) edited_ = false;  // It is about to be overwritten.
    store_edit();
}

void PictureRing::store_edit() {
    if (!std::exchange(edited_, false)) return;
    take_back();
    copier_.pack(own_texture_.name(), newest_for_writing(), size_);
    interop_.bytes_copied += size_.pixels() * 4;
    own_version_ = shows_newest() ? version() : 0;
}

void PictureRing::unpack(GlBufferRange source, PictureTarget target) {
    copier_.unpack(source, target, size_);
    interop_.bytes_copied += size_.pixels() * 4;
    done_in_gl();
}

void PictureRing::unpack_own(GlBufferRange source) {
    take_back();
    unpack(source, {own_texture()});
}

void PictureRing::take_back() {
    if (std::exchange(lent_, false)) copier_.barrier();
}

GLuint PictureRing::own_texture() {
    // Made on first use: a program that only calls copy_to never pays for it.
    if (own_texture_.name() == 0) own_texture_ = make_picture_texture(interop_.gl, size_);
    return own_texture_.name();
}

}  // namespace clgl
