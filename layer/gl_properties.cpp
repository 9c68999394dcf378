#include "gl_properties.hpp"

#include <bit>

namespace clgl::layer {

GlProperties::GlProperties(const cl_context_properties* list) {
    for (; list != nullptr && list[0] != 0; list += 2) {
        given.insert(given.end(), list, list + 2);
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
            default: unknown_names = true;
        }
        without_gl.insert(without_gl.end(), list, list + 2);
    }
    given.push_back(0);
    without_gl.push_back(0);
}

PropertyList GlProperties::on(cl_platform_id default_platform) const {
    PropertyList list = given;
    if (platform == nullptr) {
        list.insert(list.begin(),
                    {CL_CONTEXT_PLATFORM, std::bit_cast<cl_context_properties>(default_platform)});
    }
    return list;
}

void GlProperties::validate() const {
    if (displays > 1) refuse(CL_INVALID_OPERATION, "the properties name more than one window system");
    if (handles.system != WindowSystem::egl && handles.system != WindowSystem::glx) {
        refuse(CL_INVALID_OPERATION, "only GLX and EGL contexts can be shared with");
    }
    if (handles.context == nullptr || handles.display == nullptr) {
        refuse(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR,
               "the properties need CL_GL_CONTEXT_KHR and its display; was a GL context current?");
    }
}

}  // namespace clgl::layer
