// The inside of a SharedPicture. Where the strategy shares buffers, it keeps a texture in step with them.
#pragma once

#include "gl_picture.hpp"
#include "picture_copier.hpp"
#include "ring.hpp"

namespace clgl {

class PictureRing final : public Ring {
public:
    PictureRing(Interop& interop, PictureCopier& copier, const Strategy& strategy, Size size, int depth);

    [[nodiscard]] std::shared_ptr<Ring> moved_to(const Strategy& strategy) override;
    [[nodiscard]] Storage storage() const override { return storage_; }
    [[nodiscard]] Extent extent() const override { return extent_of(size_); }
    [[nodiscard]] Size size() const { return size_; }

    void copy_to(GLuint name);
    GLuint texture();
    GLuint edit_texture();

private:
    void prepare(Access access) override;
    [[nodiscard]] bool shows_newest() const { return pacing().shown() == pacing().newest(); }
    /// Brings the newest frame's buffer up to what GL made of own_texture_.
    void store_edit();
    void unpack(GlBufferRange source, PictureTarget target);
    void unpack_own(GlBufferRange source);
    /// Orders our next copy behind whatever the program did with own_texture_.
    void take_back();
    GLuint own_texture();

    PictureCopier& copier_;
    Storage storage_;
    Size size_;
    GlTexture own_texture_;
    std::uint64_t own_version_ = 0;  ///< The version() that own_texture_ holds.
    bool lent_ = false;              ///< The program has had own_texture_ since the last barrier.
    bool edited_ = false;            ///< GL may have changed own_texture_, so it is ahead of the buffer.
};

}  // namespace clgl
