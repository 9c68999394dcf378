// Buffers, and the buffers behind buffer textures.
#include "driver.hpp"
#include "gl_store.hpp"
#include "gl_worker.hpp"

namespace clgl::layer {
namespace {

using GlTransformFeedback = GlObject<&Gl::GenTransformFeedbacks, &Gl::DeleteTransformFeedbacks>;

/// The smallest program that can begin transform feedback. It is made once, and stays in use.
void use_feedback_program(const Gl& gl) {
    if (gl.integer(GL_CURRENT_PROGRAM) != 0) return;
    const char* source = "#version 330 core\nout float kept; void main() { kept = 0.0; }";
    const char* output = "kept";
    const GLuint shader = gl.CreateShader(GL_VERTEX_SHADER);
    gl.ShaderSource(shader, 1, &source, nullptr);
    gl.CompileShader(shader);
    const GLuint program = gl.CreateProgram();
    gl.AttachShader(program, shader);
    gl.TransformFeedbackVaryings(program, 1, &output, GL_INTERLEAVED_ATTRIBS);
    gl.LinkProgram(program);
    gl.UseProgram(program);
    gl.DeleteShader(shader);
    gl.DeleteProgram(program);  // It goes with the context.
}

GLint64 buffer_parameter(const Gl& gl, GLenum name) {
    GLint64 value = 0;
    gl.GetBufferParameteri64v(GL_COPY_WRITE_BUFFER, name, &value);
    return value;
}

class BufferStore final : public GlStore {
public:
    /// A `size` of 0 stands for all that follows `offset`.
    BufferStore(const Gl& gl, GLuint name, const Shape& shape, GLintptr offset, GLint64 size)
        : GlStore(gl, name), offset_(offset) {
        const Bound bound = bind();
        const GLint64 available = buffer_parameter(gl, GL_BUFFER_SIZE) - offset;
        size = size > 0 ? std::min(size, available) : available;
        shape_ = shape;
        shape_.extent[0] = static_cast<size_t>(std::max<GLint64>(size, 0)) / shape.format.pixel_size;
        size_ = static_cast<GLsizeiptr>(shape_.bytes());
        if (size_ == 0) refuse(CL_INVALID_GL_OBJECT, "the GL buffer has no data store");
        if (gl.ARB_buffer_storage != 0 && buffer_parameter(gl, GL_BUFFER_IMMUTABLE_STORAGE) != 0) {
            takes_uploads_ = (buffer_parameter(gl, GL_BUFFER_STORAGE_FLAGS) & GL_DYNAMIC_STORAGE_BIT) != 0;
        }
    }

    void read(const Staging& destination) override {
        const Bound bound = bind();
        if (destination.buffer == 0) {
            gl_.GetBufferSubData(GL_COPY_WRITE_BUFFER, offset_, size_, destination.host);
        } else {
            const Bound other(gl_.BindBuffer, GL_COPY_READ_BUFFER, destination.buffer);
            gl_.CopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_COPY_READ_BUFFER, offset_, 0, size_);
        }
        check_gl(gl_, CL_INVALID_GL_OBJECT, "the GL buffer is mapped, or has shrunk");
    }

    void write(const Staging& source) override {
        const Bound bound = bind();
        if (source.buffer == 0 && takes_uploads_) {
            gl_.BufferSubData(GL_COPY_WRITE_BUFFER, offset_, size_, source.host);
        } else {
            const Bound other(gl_.BindBuffer, GL_COPY_READ_BUFFER,
                              source.buffer != 0 ? source.buffer : relay());
            if (source.buffer == 0) gl_.BufferSubData(GL_COPY_READ_BUFFER, 0, size_, source.host);
            gl_.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, offset_, size_);
        }
        check_gl(gl_, CL_INVALID_GL_OBJECT, "the GL buffer is mapped, or has shrunk");
    }

    /// Mesa's software renderers map a buffer by returning its one and only copy.
    void* address() override {
        const Bound bound = bind();
        void* contents =
            gl_.MapBufferRange(GL_COPY_WRITE_BUFFER, offset_, size_, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
        if (contents != nullptr) gl_.UnmapBuffer(GL_COPY_WRITE_BUFFER);
        gl_.GetError();
        return contents;
    }

    /// A binding would keep only the buffer object, whose memory glBufferData replaces. A transform
    /// feedback object that has been begun holds on to the memory itself.
    void* pin() override {
        const std::string& renderer = gl_.renderer();
        if (!renderer.starts_with("llvmpipe") && !renderer.starts_with("softpipe")) return nullptr;
        void* contents = gl_.GenTransformFeedbacks != nullptr ? address() : nullptr;
        if (contents == nullptr) return nullptr;
        use_feedback_program(gl_);
        keeper_ = GlTransformFeedback(gl_);
        const Bound feedback(gl_.BindTransformFeedback, GL_TRANSFORM_FEEDBACK, keeper_.name());
        const Bound bound(gl_.BindBuffer, GL_TRANSFORM_FEEDBACK_BUFFER, name_);
        gl_.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, name_);
        gl_.BeginTransformFeedback(GL_POINTS);
        gl_.EndTransformFeedback();
        return gl_.GetError() == GL_NO_ERROR ? contents : nullptr;
    }

private:
    [[nodiscard]] Bound bind() const {
        if (gl_.IsBuffer(name_) == GL_FALSE)
            refuse(CL_INVALID_GL_OBJECT, "there is no GL buffer of that name");
        return {gl_.BindBuffer, GL_COPY_WRITE_BUFFER, name_};
    }

    /// Immutable storage may accept nothing but copies from another buffer.
    GLuint relay() {
        if (relay_.name() == 0) {
            relay_ = GlBuffer(gl_);
            const Bound bound(gl_.BindBuffer, GL_COPY_READ_BUFFER, relay_.name());
            gl_.BufferData(GL_COPY_READ_BUFFER, size_, nullptr, GL_STREAM_DRAW);
        }
        return relay_.name();
    }

    GLintptr offset_;
    GLsizeiptr size_ = 0;
    bool takes_uploads_ = true;
    GlBuffer relay_;
    GlTransformFeedback keeper_;
};

}  // namespace

std::unique_ptr<GlStore> open_buffer(const Gl& gl, GLuint name) {
    return std::make_unique<BufferStore>(gl, name, Shape{}, 0, 0);
}

std::unique_ptr<GlStore> open_texture_buffer(const Gl& gl) {
    const auto parameter = [&](GLenum name) { return level_parameter(gl, GL_TEXTURE_BUFFER, 0, name); };
    const GLuint buffer = parameter(GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
    if (buffer == 0) refuse(CL_INVALID_GL_OBJECT, "the buffer texture has no buffer");
    const Shape shape{.kind = CL_GL_OBJECT_TEXTURE_BUFFER,
                      .type = CL_MEM_OBJECT_IMAGE1D_BUFFER,
                      .format = find_format(parameter(GL_TEXTURE_INTERNAL_FORMAT), 0)};
    const GLint offset = parameter(GL_TEXTURE_BUFFER_OFFSET);
    const GLint size = parameter(GL_TEXTURE_BUFFER_SIZE);
    gl.GetError();  // A GL without glTexBufferRange knows neither, and both stay 0.
    return std::make_unique<BufferStore>(gl, buffer, shape, offset, size);
}

}  // namespace clgl::layer
