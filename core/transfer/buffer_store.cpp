// Buffers, and the buffers behind buffer textures.
#include <fmt/core.h>

#include "gl_store.hpp"

namespace clgl {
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

bool has_immutable_storage(const Gl& gl) {
    return gl.ARB_buffer_storage != 0 && buffer_parameter(gl, GL_BUFFER_IMMUTABLE_STORAGE) != 0;
}

/// Whether the bound buffer's storage allows all of this.
bool storage_allows(const Gl& gl, GLbitfield flags) {
    return !has_immutable_storage(gl) || (buffer_parameter(gl, GL_BUFFER_STORAGE_FLAGS) & flags) == flags;
}

/// The part of a buffer that is shared, and as what. A `size` of 0 stands for all that follows `offset`.
struct BufferView {
    GLuint buffer = 0;
    GLenum internal_format = 0;
    GLint offset = 0;
    GLint size = 0;

    bool operator==(const BufferView&) const = default;
};

class BufferStore : public GlStore {
public:
    BufferStore(const Gl& gl, const BufferView& view, const Shape& shape)
        : GlStore(view.buffer), offset_(view.offset), relay_(gl) {
        if (gl.IsBuffer(name_) == GL_FALSE)
            refuse_object(CL_INVALID_GL_OBJECT, fmt::format("there is no GL buffer {}", name_));
        const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, name_);
        whole_size_ = buffer_parameter(gl, GL_BUFFER_SIZE);
        const GLint64 available = std::max<GLint64>(whole_size_ - offset_, 0);
        shape_ = shape;
        shape_.extent[0] =
            static_cast<std::size_t>(view.size > 0 ? std::min<GLint64>(view.size, available) : available) /
            shape.format.pixel_size;
        size_ = static_cast<GLsizeiptr>(shape_.bytes());
        if (size_ == 0) refuse_object(CL_INVALID_GL_OBJECT, "the GL buffer has no data store");
    }

    void verify(const Gl& gl) const override {
        const auto refuse = [&](const char* what) {
            refuse_object(CL_INVALID_GL_OBJECT, fmt::format("GL buffer {} {}", name_, what));
        };
        if (gl.IsBuffer(name_) == GL_FALSE) refuse("has been deleted");
        const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, name_);
        if (buffer_parameter(gl, GL_BUFFER_SIZE) != whole_size_)
            refuse("has been redefined with another size; share it anew");
        if (buffer_parameter(gl, GL_BUFFER_MAPPED) != 0 &&
            (buffer_parameter(gl, GL_BUFFER_ACCESS_FLAGS) & GL_MAP_PERSISTENT_BIT) == 0)
            refuse("is mapped; unmap it first");
    }

    [[nodiscard]] bool is_immutable(const Gl& gl) const override {
        const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, name_);
        return has_immutable_storage(gl);
    }

    void read(ShaderCopier& copier, const Staging& destination) override {
        const Gl& gl = copier.gl();
        const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, name_);
        if (destination.buffer == 0)
            return gl.GetBufferSubData(GL_COPY_WRITE_BUFFER, offset_, size_, destination.host);
        const BoundBuffer other(gl, GL_COPY_READ_BUFFER, destination.buffer);
        gl.CopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_COPY_READ_BUFFER, offset_, 0, size_);
    }

    void write(ShaderCopier& copier, const Staging& source) override {
        const Gl& gl = copier.gl();
        const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, name_);
        if (source.buffer == 0 && storage_allows(gl, GL_DYNAMIC_STORAGE_BIT))
            return gl.BufferSubData(GL_COPY_WRITE_BUFFER, offset_, size_, source.host);
        // Immutable storage may accept nothing but copies from another buffer.
        const BoundBuffer other(gl, GL_COPY_READ_BUFFER, source.buffer != 0 ? source.buffer : relay_.name());
        if (source.buffer == 0) gl.BufferData(GL_COPY_READ_BUFFER, size_, source.host, GL_STREAM_DRAW);
        gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, offset_, size_);
    }

    /// Mesa's software renderers map a buffer by returning its one and only copy.
    void* address(const Gl& gl) override {
        if (!gl.renderer().starts_with("llvmpipe") && !gl.renderer().starts_with("softpipe")) return nullptr;
        constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;
        const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, name_);
        if (!storage_allows(gl, access) || buffer_parameter(gl, GL_BUFFER_MAPPED) != 0) return nullptr;
        void* contents = gl.MapBufferRange(GL_COPY_WRITE_BUFFER, offset_, size_, access);
        if (contents != nullptr) gl.UnmapBuffer(GL_COPY_WRITE_BUFFER);
        return contents;
    }

    /// A binding would keep only the buffer object, whose memory glBufferData replaces. A transform
    /// feedback object that has been begun holds on to the memory itself.
    void* pin(const Gl& gl) override {
        void* contents = gl.GenTransformFeedbacks != nullptr ? address(gl) : nullptr;
        if (contents == nullptr) return nullptr;
        use_feedback_program(gl);
        keeper_ = GlTransformFeedback(gl);
        gl.BindTransformFeedback(GL_TRANSFORM_FEEDBACK, keeper_.name());
        gl.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, name_);
        gl.BeginTransformFeedback(GL_POINTS);
        const bool begun = gl.integer(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0;
        if (begun) gl.EndTransformFeedback();
        gl.BindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, 0);
        gl.BindTransformFeedback(GL_TRANSFORM_FEEDBACK, 0);
        return begun ? contents : nullptr;
    }

private:
    GLintptr offset_;
    GLsizeiptr size_ = 0;
    GLint64 whole_size_ = 0;
    GlBuffer relay_;  ///< It gets storage on first use.
    GlTransformFeedback keeper_;
};

BufferView view_of_texture(const Gl& gl, GLuint texture) {
    const BoundTexture bound(gl, GL_TEXTURE_BUFFER, texture);
    const auto parameter = [&](GLenum name) { return gl.level_parameter(GL_TEXTURE_BUFFER, 0, name); };
    BufferView view{static_cast<GLuint>(parameter(GL_TEXTURE_BUFFER_DATA_STORE_BINDING)),
                    static_cast<GLenum>(parameter(GL_TEXTURE_INTERNAL_FORMAT))};
    if (gl.VERSION_4_3 != 0 || gl.ARB_texture_buffer_range != 0) {
        view.offset = parameter(GL_TEXTURE_BUFFER_OFFSET);
        view.size = parameter(GL_TEXTURE_BUFFER_SIZE);
    }
    return view;
}

class BufferTextureStore final : public BufferStore {
public:
    /// The bytes are copied as they are, so only a format of the same bits will do.
    BufferTextureStore(const Gl& gl, GLuint texture, const BufferView& view, std::vector<Format> formats)
        : BufferStore(gl, view,
                      {.kind = CL_GL_OBJECT_TEXTURE_BUFFER,
                       .type = CL_MEM_OBJECT_IMAGE1D_BUFFER,
                       .internal_format = view.internal_format,
                       .format = formats.empty() ? Format{} : formats.front()}),
          texture_(texture),
          view_(view) {
        formats_ = std::move(formats);
    }

    void verify(const Gl& gl) const override {
        if (!is_texture_of(gl, GL_TEXTURE_BUFFER, texture_) || view_of_texture(gl, texture_) != view_)
            refuse_object(CL_INVALID_GL_OBJECT,
                          fmt::format("GL texture {} has been deleted or redefined", texture_));
        BufferStore::verify(gl);
    }

private:
    GLuint texture_;
    BufferView view_;
};

}  // namespace

std::unique_ptr<GlStore> open_buffer(const Gl& gl, GLuint name) {
    return std::make_unique<BufferStore>(gl, BufferView{name}, Shape{});
}

std::unique_ptr<GlStore> open_buffer_texture(const Gl& gl, GLuint name) {
    const BufferView view = view_of_texture(gl, name);
    if (view.buffer == 0) refuse_object(CL_INVALID_GL_OBJECT, "the buffer texture has no buffer");
    std::vector<Format> formats = formats_for(view.internal_format, 0);
    std::erase_if(formats, [](const Format& format) { return format.match != Match::same_bits; });
    return std::make_unique<BufferTextureStore>(gl, name, view, std::move(formats));
}

}  // namespace clgl
