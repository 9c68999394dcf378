// Reads the GL part of an OpenCL context's properties.
#pragma once

#include <vector>

#include "driver.hpp"
#include "private_context.hpp"

namespace clgl::layer {

using PropertyList = std::vector<cl_context_properties>;

struct GlProperties {
    explicit GlProperties(const cl_context_properties* list);

    /// Whether they ask for sharing at all.
    [[nodiscard]] bool name_gl() const { return handles.context != nullptr || displays > 0; }
    /// Refuses unless they name one context of GLX or EGL.
    void validate() const;
    /// As given, with this platform if they name none.
    [[nodiscard]] PropertyList on(cl_platform_id default_platform) const;

    PropertyList given;       ///< Ends with 0, like the next.
    PropertyList without_gl;  ///< For a driver that does not share.
    cl_platform_id platform = nullptr;
    GlHandles handles;
    int displays = 0;
    bool user_sync = false;
    bool unknown_names = false;
};

}  // namespace clgl::layer
