// The inside of a SharedBuffer.
#pragma once

#include "ring.hpp"

namespace clgl {

class BufferRing final : public Ring {
public:
    BufferRing(Interop& interop, const Strategy& strategy, std::size_t bytes, int depth);

    [[nodiscard]] std::unique_ptr<Ring> moved_to(const Strategy& strategy) override;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    using Ring::newest_for_writing;
    using Ring::shown;

private:
    std::size_t bytes_;
};

}  // namespace clgl
