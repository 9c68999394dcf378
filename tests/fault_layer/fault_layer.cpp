#include "fault_layer.hpp"

#include <map>

#include "loader_interface.hpp"

namespace clgl::layer {
namespace {

void* function_address(cl_platform_id platform, const char* name) {
    const cl_icd_dispatch& hooks = hook_table();
    const auto address = [](auto function) { return reinterpret_cast<void*>(function); };
    const std::map<std::string_view, void*> ours{
        {"clCreateEventFromGLsyncKHR", address(hooks.clCreateEventFromGLsyncKHR)},
        {"clCreateFromGLBuffer", address(hooks.clCreateFromGLBuffer)},
        {"clCreateFromGLRenderbuffer", address(hooks.clCreateFromGLRenderbuffer)},
        {"clCreateFromGLTexture", address(hooks.clCreateFromGLTexture)},
        {"clCreateFromGLTexture2D", address(hooks.clCreateFromGLTexture2D)},
        {"clEnqueueAcquireGLObjects", address(hooks.clEnqueueAcquireGLObjects)},
        {"clEnqueueReleaseGLObjects", address(hooks.clEnqueueReleaseGLObjects)},
        {"clGetGLContextInfoKHR", address(hooks.clGetGLContextInfoKHR)}};
    return ours.contains(name)
               ? ours.at(name)
               : driver.clGetExtensionFunctionAddressForPlatform(fault::real_platform(platform), name);
}

}  // namespace

const cl_icd_dispatch& hook_table() {
    static const cl_icd_dispatch table = [] {
        cl_icd_dispatch hooks{};
        fault::hook_devices(hooks);
        fault::hook_sharing(hooks);
        fault::hook_memory(hooks);
        hooks.clGetExtensionFunctionAddressForPlatform = function_address;
        return hooks;
    }();
    return table;
}

const char* layer_name() {
    return "clgl: faults for tests";
}

}  // namespace clgl::layer
