#include "strategy_guide.hpp"

namespace clgl::ui {
namespace {

using Owner = StrategyGuide::Store::Owner;
using Call = StrategyGuide::Call;

constexpr Call kernel_call{"clEnqueueNDRangeKernel", colour::kernel,
                           "Runs the scene's kernels, which are the same for every strategy."};
constexpr Call acquire_gl_call{
    "clEnqueueAcquireGLObjects", colour::acquire,
    "Passes the GL object to OpenCL. Without cl_khr_gl_event, a glFinish must come first."};
constexpr Call release_gl_call{
    "clEnqueueReleaseGLObjects", colour::hand_over,
    "Passes it back. Without cl_khr_gl_event, the host waits for this before GL goes on."};

struct Machine {
    std::string_view cl_place;
    std::string_view gl_place;
    /// The device can work in host memory.
    bool unified;
    bool emulated;
};

StrategyGuide texture_guide(const Machine& machine) {
    const std::vector calls{acquire_gl_call, kernel_call, release_gl_call};
    if (!machine.emulated) {
        return {{{"texture", machine.gl_place, Owner::both, true, "",
                  "A GL texture, which clCreateFromGLTexture has also made an OpenCL image."}},
                "The kernel writes the very texture that OpenGL draws. The two only take turns to own it.",
                calls};
    }
    return {{{"CL image", machine.cl_place, Owner::opencl, true, "",
              "An OpenCL image that the layer keeps in the texture's place."},
             {"texture", machine.gl_place, Owner::opengl, true, "copy",
              "The GL texture. The layer copies it to the image at each acquire, and back at each release."}},
            "The kernel should write the very texture that OpenGL draws. This driver cannot, so the layer "
            "copies it in and out.",
            calls};
}

StrategyGuide buffer_guide(const Machine& machine) {
    const std::vector calls{acquire_gl_call, kernel_call, release_gl_call};
    if (!machine.emulated || machine.cl_place == "RAM") {
        return {{{"GL buffer", machine.emulated ? "RAM" : machine.gl_place, Owner::both, false, "",
                  "A GL buffer, which clCreateFromGLBuffer has also made an OpenCL buffer."}},
                machine.emulated
                    ? "The kernel writes a GL buffer in place, which the layer maps for it at each acquire."
                    : "The kernel writes a GL buffer in place.",
                calls};
    }
    return {{{"CL buffer", machine.cl_place, Owner::opencl, false, "",
              "An OpenCL buffer that the layer keeps in the GL buffer's place."},
             {"GL buffer", machine.gl_place, Owner::opengl, false, "copy",
              "The GL buffer, to and from which the layer copies."}},
            "The kernel should write a GL buffer. This driver cannot, so the layer copies it.",
            calls};
}

StrategyGuide copy_guide(const Machine& machine) {
    const std::vector<Call> calls{
        {"clEnqueueUnmapMemObject", colour::acquire,
         "Gives the buffer back to OpenCL, after a glClientWaitSync for OpenGL's last read."},
        kernel_call,
        {"clEnqueueMapBuffer", colour::hand_over,
         "Does not block. Once its event completes, the host memory holds the frame."}};
    constexpr std::string_view mapped =
        "Where the driver allows it, a persistently mapped GL buffer that CL_MEM_USE_HOST_PTR wraps. "
        "Elsewhere, a mapped OpenCL buffer, from which glBufferSubData makes one more copy.";
    if (machine.unified) {
        return {{{"mapping", "RAM", Owner::both, false, "", mapped}},
                "The kernel writes mapped host memory, which needs no extension.",
                calls};
    }
    return {
        {{"CL buffer", machine.cl_place, Owner::opencl, false, "", "The device's own copy of the buffer."},
         {"mapping", "RAM", Owner::both, false, "read back", mapped}},
        "Each frame is read back into mapped host memory, which needs no extension.",
        calls};
}

StrategyGuide external_guide(bool vertices) {
    return {{{"imported", "GPU", Owner::both, !vertices, "",
              "One allocation, made by Vulkan and imported by both APIs."}},
            "The kernel writes GPU memory that both APIs have imported, several frames at a time.",
            {{"clEnqueueAcquireExternalMemObjectsKHR", colour::acquire,
              "Passes the memory to OpenCL, once the host has waited for OpenGL's last read."},
             kernel_call,
             {"clEnqueueReleaseExternalMemObjectsKHR", colour::hand_over,
              "Passes it back. The host waits for this before GL goes on."}}};
}

/// Textures that the scene made itself cannot move into a strategy's memory.
StrategyGuide adopted_guide(const Machine& machine, bool shared) {
    constexpr Call draw{"glDrawArrays", colour::present, "The scene's shader reads the textures."};
    if (shared) {
        return {{{"textures", machine.gl_place, Owner::both, true, "",
                  "The scene's own textures, made OpenCL images by clCreateFromGLTexture."}},
                "OpenCL writes the scene's own textures in place. Any that the driver refuses to share are "
                "copied.",
                {acquire_gl_call, kernel_call, release_gl_call, draw}};
    }
    return {{{"images", machine.cl_place, Owner::opencl, true, "", "One stands in for each texture."},
             {"textures", machine.gl_place, Owner::opengl, true, "copy",
              "The scene's own textures, adopted by clgl."}},
            "Only native sharing lets OpenCL write the scene's own textures. Here it writes images, which "
            "are copied into them.",
            {kernel_call,
             {"glTexSubImage3D", colour::hand_over,
              "Uploads each image from host memory. With external memory, the copy stays on the GPU."},
             draw}};
}

}  // namespace

StrategyGuide guide_to(Stage& stage, const Gl& gl) {
    const StrategyInfo strategy = stage.session().strategy();
    const cl::Device device(stage.session().device().id, true);
    const Machine machine{(device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0 ? "RAM" : "GPU",
                          gl.is_software() ? "RAM" : "GPU",
                          device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE, strategy.emulated};
    if (stage.scene_info().result == SceneInfo::Result::adopted_textures)
        return adopted_guide(machine,
                             !strategy.emulated && (strategy.name == "texture" || strategy.name == "buffer"));
    // Vertices cannot live in a texture, so that strategy then shares a buffer too.
    const bool vertices = stage.scene_info().result == SceneInfo::Result::vertices;
    StrategyGuide guide = strategy.name == "external"               ? external_guide(vertices)
                          : strategy.name == "copy"                 ? copy_guide(machine)
                          : strategy.name == "texture" && !vertices ? texture_guide(machine)
                                                                    : buffer_guide(machine);
    if (vertices) {
        guide.sentence += " OpenGL draws it as vertices.";
        guide.calls.push_back({"glDrawArrays", colour::present, "Draws the shared buffer as points."});
        return guide;
    }
    if (!guide.stores.back().tiled) {
        guide.sentence += " OpenGL copies it into a texture.";
        guide.stores.push_back({"texture", machine.gl_place, Owner::opengl, true, "upload",
                                "OpenGL's own texture. A buffer cannot be blitted."});
        const bool computes = !gl.is_software() && gl.DispatchCompute != nullptr;
        guide.calls.push_back({computes ? "glDispatchCompute" : "glTexSubImage2D", colour::present,
                               "Copies the pixels from the buffer into the texture."});
    }
    guide.calls.push_back(
        {"glBlitFramebuffer", colour::present, "Puts the texture into the window, with no shader."});
    return guide;
}

}  // namespace clgl::ui
