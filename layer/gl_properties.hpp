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
    /// Refuses unless they name one context, of a window system that the layer has.
    void validate() const;
    /// For the driver, with this platform if they name none.
    [[nodiscard]] PropertyList on(cl_platform_id default_platform) const;

    /// For a context that does not share: null if that is what was given.
    [[nodiscard]] const cl_context_properties* as_plain() const {
        return was_null ? nullptr : for_driver.data();
    }

    PropertyList given;       ///< Ends with 0, like the next two.
    PropertyList for_driver;  ///< Without the layer's own property.
    PropertyList without_gl;  ///< For a driver that does not share.
    cl_platform_id platform = nullptr;
    GlHandles handles;
    int displays = 0;
    bool was_null;
    bool avoids_defects = false;
    bool user_sync = false;
    bool has_gl_names = false;  ///< Even with null values, which ask for nothing.
    cl_context_properties unknown_name = 0;
};

/// Why a program might have passed null GL handles.
std::string explain_null_handles();

}  // namespace clgl::layer
