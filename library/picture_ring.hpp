// The inside of a SharedPicture. Where the strategy shares buffers, it keeps a texture in step with them.
#pragma once

#include "presenter.hpp"
#include "ring.hpp"

namespace clgl {

class PictureRing final : public Ring {
public:
    PictureRing(Interop& interop, Presenter& presenter, const Strategy& strategy, Size size, int depth);

    [[nodiscard]] std::unique_ptr<Ring> moved_to(const Strategy& strategy) override;
    [[nodiscard]] Storage storage() const override { return storage_; }
    [[nodiscard]] Size size() const override { return size_; }

    void copy_to(GLuint target);
    GLuint texture();
    GLuint edit_texture();

private:
    void before_acquire(Access access) override;
    /// Brings the newest frame's buffer up to what GL made of own_texture_.
    void store_edit();
    void unpack(GlBufferRange source, GLuint target);
    GLuint own_texture();

    Presenter& presenter_;
    Storage storage_;
    Size size_;
    GlTexture own_texture_;
    std::uint64_t own_version_ = 0;  ///< The version() that own_texture_ holds.
    bool edited_ = false;            ///< GL may have changed own_texture_, so it is ahead of the buffer.
};

}  // namespace clgl
