#include "gl_properties.hpp"

#include <fmt/core.h>

#include <bit>

#include "sharing_layer_ext.hpp"

namespace clgl::layer {

GlProperties::GlProperties(const cl_context_properties* list) : was_null(list == nullptr) {
    for (; list != nullptr && list[0] != 0; list += 2) {
        given.insert(given.end(), list, list + 2);
        if (list[0] == property_avoids_defects) {
            avoids_defects = list[1] != 0;
            continue;
        }
        for_driver.insert(for_driver.end(), list, list + 2);
        void* value = std::bit_cast<void*>(list[1]);
        const auto take_display = [&](WindowSystem system) {
            if (value == nullptr) return;
            ++displays;
            handles.system = system;
            handles.display = value;
        };
        switch (list[0]) {
            case CL_GL_CONTEXT_KHR: handles.context = value; continue;
            case CL_EGL_DISPLAY_KHR: take_display(WindowSystem::egl); continue;
            case CL_GLX_DISPLAY_KHR: take_display(WindowSystem::glx); continue;
            case CL_WGL_HDC_KHR: take_display(WindowSystem::wgl); continue;
            case CL_CGL_SHAREGROUP_KHR: take_display(WindowSystem::cgl); continue;
            case CL_CONTEXT_PLATFORM: platform = static_cast<cl_platform_id>(value); break;
            case CL_CONTEXT_INTEROP_USER_SYNC: user_sync = true; break;
            default: unknown_name = list[0];
        }
        without_gl.insert(without_gl.end(), list, list + 2);
    }
    given.push_back(0);
    for_driver.push_back(0);
    without_gl.push_back(0);
    has_gl_names = for_driver.size() != without_gl.size();
}

PropertyList GlProperties::on(cl_platform_id default_platform) const {
    PropertyList list = for_driver;
    if (platform == nullptr) {
        list.insert(list.begin(),
                    {CL_CONTEXT_PLATFORM, std::bit_cast<cl_context_properties>(default_platform)});
    }
    return list;
}

void GlProperties::validate() const {
    if (displays > 1) refuse(CL_INVALID_OPERATION, "the properties name more than one window system");
    if (displays == 1 && !has_window_system(handles.system))
        refuse(CL_INVALID_OPERATION, "the properties name a window system of another operating system");
    constexpr cl_int no_such_context = CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
    if (handles.context == nullptr)
        refuse(no_such_context, "CL_GL_CONTEXT_KHR is missing or null; " + explain_null_handles());
    if (handles.display == nullptr)
        refuse(no_such_context, "the GL context's display is missing or null; " + explain_null_handles());
    // Xlib would take an EGL display for one of its own, and crash.
    const std::optional<GlBinding> current = current_gl_binding();
    if (current && current->system != handles.system &&
        std::bit_cast<void*>(current->context) == handles.context) {
        refuse(no_such_context,
               fmt::format("the context is {0}'s, but the display's property is not {0}'s", current->name));
    }
}

std::string explain_null_handles() {
    const std::optional<GlBinding> current = current_gl_binding();
    if (!current) return "no GL context is current on this thread, so make one current before asking for it";
    return fmt::format("the current GL context is {0}'s, so ask {0} for both handles", current->name);
}

}  // namespace clgl::layer
