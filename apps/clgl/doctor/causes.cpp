#include "causes.hpp"

#include <map>

#include "cl_errors.hpp"
#include "kernel_cache.hpp"

namespace clgl::doctor {

std::string cause_of(const Unavailable& error, std::string_view strategy) {
    if (error.code() != 0 && !is_documented(error.code())) return "undocumented-error";
    switch (error.reason()) {
        case Reason::not_listed: return strategy == "external" ? "no-external" : "no-sharing";
        case Reason::other_device: return strategy == "external" ? "no-external" : "other-device";
        case Reason::no_images: return "no-images";
        case Reason::query_refused: return "context-refused";
        case Reason::context_refused: return "sharing-refused";
        case Reason::object_refused: return strategy == "texture" ? "textures-refused" : "buffers-refused";
        case Reason::wrong_pixels: return "wrong-pixels";
        case Reason::known_defect: return "known-defect";
        case Reason::no_context: return "no-context";
        case Reason::kernel_cache: return "cache-unwritable";
        case Reason::none:
        case Reason::call_failed:
        case Reason::allocation_failed: break;
    }
    return "strategy-error";
}

Advice advice_for(std::string_view cause) {
    static const std::map<std::string_view, Advice> advice{
        {"buffers-refused", {true, "Share textures instead of buffers, or update the driver."}},
        {"cache-unwritable", {true, CacheProblem::remedy}},
        {"context-refused",
         {false, "Some drivers share only on GLX or only on EGL: try the other with --gl."}},
        {"known-defect",
         {false,
          "clgl avoids this by itself. For other programs, update the driver and Mesa, or use `clgl exec`."}},
        {"no-context",
         {true,
          "If the device takes one process at a time, close the others and pass --jobs 1. Otherwise "
          "reinstall "
          "the driver."}},
        {"no-external", {false, "None is needed: `external` is a shortcut that few GPU drivers offer."}},
        {"no-images", {false, "Share buffers instead of textures."}},
        {"no-sharing", {false, "Put `clgl exec --` before the program."}},
        {"other-device",
         {false,
          "Move a window's GL to this GPU: DRI_PRIME=1 with Mesa, or __NV_PRIME_RENDER_OFFLOAD=1 "
          "__GLX_VENDOR_LIBRARY_NAME=nvidia with NVIDIA. Or pick GL's GPU with --platform and --device."}},
        {"sharing-refused",
         {true,
          "The driver lists sharing, but refuses this GL context. Try the other --gl, and check that GL and "
          "OpenCL come from the same driver."}},
        {"size-limit",
         {true, "The device may be short of memory: close other programs, or choose a smaller --size."}},
        {"strategy-error",
         {true, "Update the driver. `clgl check` shows whether the device computes at all."}},
        {"textures-refused", {true, "Share pixel buffers instead of textures, or update the driver."}},
        {"undocumented-error", {true, "Update the driver, and give its vendor this call and code."}},
        {"wrong-pixels", {true, "Pixels are corrupted without any error: update the driver."}},
    };
    return advice.at(cause);
}

}  // namespace clgl::doctor
