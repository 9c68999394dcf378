// Counts the frames in flight of one picture or buffer: which slot is the newest, which GL shows, and
// whether to start another.
#pragma once

#include <algorithm>

namespace clgl {

class FramePacing {
public:
    /// With `batches`, OpenCL fills every slot before GL draws any. A GPU that runs both APIs loses about
    /// 0.3 ms in switching context from one to the other and back, and that is then paid once a batch.
    FramePacing(int depth, bool batches) : depth_(depth), batches_(batches) {}

    [[nodiscard]] int depth() const { return depth_; }
    [[nodiscard]] int newest() const { return newest_; }
    [[nodiscard]] int shown() const { return (newest_ + depth_ - unshown_) % depth_; }

    /// Without batches OpenCL stays one frame ahead, and a third slot gives GL time to finish reading.
    [[nodiscard]] bool wants_frame() const { return batches_ ? filling_ : unshown_ < std::min(depth_, 2); }

    void start_frame() {
        newest_ = (newest_ + 1) % depth_;
        set_unshown(std::min(unshown_ + 1, depth_));
    }
    void change_newest() { set_unshown(std::max(unshown_, 1)); }

    /// False if there is no frame to move on to.
    bool advance() {
        if (unshown_ == 0) return false;
        set_unshown(unshown_ - 1);
        return true;
    }

private:
    void set_unshown(int count) {
        unshown_ = count;
        if (count == 0 || count == depth_) filling_ = count == 0;
    }

    int depth_;
    bool batches_;
    int newest_ = 0;
    int unshown_ = 0;
    bool filling_ = true;
};

}  // namespace clgl
