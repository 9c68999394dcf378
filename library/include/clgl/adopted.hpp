// GL objects that the program made itself, for OpenCL to work on.
#pragma once

#include <clgl/acquired.hpp>

namespace clgl {

/// The GL object stays the program's. Once an acquire's scope has ended, GL goes on using it with no
/// further call. If it is deleted, or redefined with another size or format, the next acquire throws.
class CLGL_API Adopted : public Acquirable {
public:
    /// Passes it to OpenCL, behind all GL commands so far. Access::read saves the copy back, and
    /// Access::write the copy in, so that whatever a kernel does not write is undefined.
    [[nodiscard]] Acquired acquire(Access access = Access::read_write) { return acquire_for(access); }

protected:
    using Acquirable::Acquirable;
};

/// One level of a texture, or a renderbuffer, as an OpenCL image of the same type.
class CLGL_API AdoptedTexture : public Adopted {
public:
    /// `target` is a texture target, one face of a cube map, or GL_RENDERBUFFER. A format that the device
    /// lacks arrives with more channels; depth always arrives as the x of a plain image.
    AdoptedTexture(Session& session, unsigned target, unsigned name, int level = 0);
};

/// A whole buffer object, as an OpenCL buffer.
class CLGL_API AdoptedBuffer : public Adopted {
public:
    AdoptedBuffer(Session& session, unsigned name);
};

}  // namespace clgl
