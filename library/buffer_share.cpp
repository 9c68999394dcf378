// Strategy `buffer`: the kernel writes a GL buffer, which GL reads as vertices or as pixels.
#include "gl_objects.hpp"
#include "gl_state.hpp"
#include "khronos_memory.hpp"

namespace clgl {
namespace {

Problem why_no_buffer(const Interop& interop) {
    if (const KnownDefect* crash = interop.defect(Defect::buffers_crash))
        return {Reason::known_defect, std::string(crash->text)};
    return {interop.info.reason, interop.info.refusal};
}

std::unique_ptr<SharedMemory> share_khronos_buffer(Interop& interop, std::size_t bytes) {
    // `texture` comes here too, for vertices.
    if (const KnownDefect* crash = interop.defect(Defect::buffers_crash))
        throw Error(Fault::unsupported, std::string(crash->text));
    const Gl& gl = interop.gl;
    GlBuffer buffer(gl);
    const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, buffer.name());
    // _COPY: the GPU both writes and reads it, so it belongs in the GPU's memory.
    gl.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_COPY);
    bound.require_size(bytes, "glBufferData");
    gl.Finish();  // The driver must have made the buffer before OpenCL looks it up.

    // clCreateFromGLBuffer. From here on, another glBufferData would leave this dangling.
    cl::BufferGL shared(interop.context, CL_MEM_READ_WRITE, buffer.name());
    return std::make_unique<OwnKhronosMemory<GlBuffer>>(interop, std::move(shared), std::move(buffer));
}

}  // namespace

const Strategy buffer_strategy{
    .name = "buffer",
    .summary = "the kernel writes a GL pixel or vertex buffer",
    .why_unavailable = why_no_buffer,
    .share_buffer = share_khronos_buffer,
    .uses_gl_sharing = true,
};

}  // namespace clgl
