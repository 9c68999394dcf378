// The inside of a Session. Pictures, buffers and programs keep it alive, so they may outlive their Session.
#pragma once

#include "picture_drawer.hpp"
#include "strategy_picker.hpp"

namespace clgl {

struct SessionState {
    explicit SessionState(const SessionOptions& options) : interop(options) { picker.pick(options.strategy); }

    /// Throws unless the session's GL context is current on this thread.
    void require_current() const;

    Interop interop;
    PictureCopier copier{interop.shader_copier};
    PictureDrawer drawer{interop.gl};
    StrategyPicker picker{interop, copier};
};

}  // namespace clgl
