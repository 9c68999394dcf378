// clCreateFromGL*, and the queries about what they made.
#include "shared_object.hpp"

#include "hooks.hpp"

namespace clgl::layer {
namespace {

bool holds_format(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_image_format wanted) {
    cl_uint count = 0;
    if (driver.clGetSupportedImageFormats(context, flags, type, 0, nullptr, &count) != CL_SUCCESS ||
        count == 0) {
        return false;
    }
    std::vector<cl_image_format> formats(count);
    driver.clGetSupportedImageFormats(context, flags, type, count, formats.data(), nullptr);
    return std::ranges::any_of(formats, [&](cl_image_format format) {
        return format.image_channel_order == wanted.image_channel_order &&
               format.image_channel_data_type == wanted.image_channel_data_type;
    });
}

cl_mem_flags access_of(cl_mem_flags flags) {
    if (flags == 0) return CL_MEM_READ_WRITE;
    if (flags != CL_MEM_READ_ONLY && flags != CL_MEM_WRITE_ONLY && flags != CL_MEM_READ_WRITE) {
        refuse(CL_INVALID_VALUE,
               "the flags must be CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY or CL_MEM_READ_WRITE");
    }
    return flags;
}

/// `open` finds the GL object, on the worker.
template <typename Open>
cl_mem share(const std::shared_ptr<Context>& context, cl_mem_flags flags, GLuint name, GLenum target,
             GLint level, Open open) {
    const auto object = std::make_shared<SharedObject>();
    object->context = context;
    object->flags = access_of(flags);
    object->name = name;
    object->target = target;
    object->level = level;
    context->worker.finish_caller();  // Only then is another context sure to see a new object.
    context->worker.call([&](const Gl& gl) {
        std::unique_ptr<GlStore> store = open(gl);
        object->route = make_card_route(gl, *context, store);
        if (!object->route) object->route = make_host_route(*context, std::move(store));
    });

    const Shape& shape = object->route->shape();
    if (shape.type != CL_MEM_OBJECT_BUFFER &&
        ((shape.format.read_only && object->flags != CL_MEM_READ_ONLY) ||
         !holds_format(context->handle, object->flags, shape.type, shape.format.image))) {
        refuse(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the device has no image of this format, type and access");
    }
    Owned<cl_mem> memory = object->route->create_memory(context->handle, object->flags);
    check(driver.clSetMemObjectDestructorCallback(
              memory.get(), [](cl_mem handle, void*) { Registry<SharedObject>::remove(handle); }, nullptr),
          "clSetMemObjectDestructorCallback");
    Registry<SharedObject>::add(memory.get(), object);
    return memory.release();
}

/// The three texture functions differ only in the targets that they take.
template <auto Entry>
cl_mem share_texture(bool target_allowed, cl_context handle, cl_mem_flags flags, GLenum target, GLint level,
                     GLuint name, cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return (driver.*Entry)(handle, flags, target, level, name, errcode_ret);
    if (!target_allowed) refuse(CL_INVALID_VALUE, "this function does not take that texture target");
    const bool bgra = holds_format(handle, access_of(flags), CL_MEM_OBJECT_IMAGE2D, {CL_BGRA, CL_UNORM_INT8});
    return share(context, flags, name, target, level,
                 [&](const Gl& gl) { return open_texture(gl, target, level, name, bgra); });
}

/// Null where the driver shares for the object's context.
std::shared_ptr<SharedObject> queried_object(cl_mem memory) {
    if (auto object = Registry<SharedObject>::find(memory)) return object;
    if (emulated_context(ask<cl_context>(driver.clGetMemObjectInfo, memory, CL_MEM_CONTEXT),
                         CL_INVALID_GL_OBJECT)) {
        refuse(CL_INVALID_GL_OBJECT, "the memory object was not created from a GL object");
    }
    return nullptr;
}

/// The shared object that `memory` is, or is a sub-buffer or an image of.
std::shared_ptr<SharedObject> underlying_object(cl_mem memory) {
    while (memory != nullptr && !Registry<SharedObject>::empty()) {
        if (auto object = Registry<SharedObject>::find(memory)) return object;
        cl_mem parent = nullptr;
        driver.clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent, nullptr);
        memory = parent;
    }
    return nullptr;
}

}  // namespace

SharedObject::~SharedObject() {
    const Route* owned = route.release();
    if (owned == nullptr || context->worker.post([owned](const Gl&) { delete owned; })) return;
    // GL is gone: the display was closed, or the driver lets go of the object while the program exits. The
    // route's GL names would hit whichever context is current, so it is kept, where leak checkers can see it.
    struct Stranded {
        const Route* route;
        const Stranded* next;
    };
    static std::atomic<const Stranded*> stranded = nullptr;
    if (auto* entry = new (std::nothrow) Stranded{owned, nullptr}) entry->next = stranded.exchange(entry);
}

void note_host_write(cl_mem memory) {
    if (const auto object = underlying_object(memory)) object->written_by_host = true;
}

cl_mem hook::clCreateFromGLBuffer(cl_context handle, cl_mem_flags flags, cl_GLuint name,
                                  cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return driver.clCreateFromGLBuffer(handle, flags, name, errcode_ret);
    return share(context, flags, name, 0, 0, [&](const Gl& gl) { return open_buffer(gl, name); });
}

cl_mem hook::clCreateFromGLRenderbuffer(cl_context handle, cl_mem_flags flags, cl_GLuint name,
                                        cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return driver.clCreateFromGLRenderbuffer(handle, flags, name, errcode_ret);
    return share(context, flags, name, 0, 0, [&](const Gl& gl) { return open_renderbuffer(gl, name); });
}

cl_mem hook::clCreateFromGLTexture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                   cl_GLuint name, cl_int* errcode_ret) {
    return share_texture<&cl_icd_dispatch::clCreateFromGLTexture>(image_type_of(target) != 0, context, flags,
                                                                  target, level, name, errcode_ret);
}

cl_mem hook::clCreateFromGLTexture2D(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                     cl_GLuint name, cl_int* errcode_ret) {
    return share_texture<&cl_icd_dispatch::clCreateFromGLTexture2D>(
        image_type_of(target) == CL_MEM_OBJECT_IMAGE2D, context, flags, target, level, name, errcode_ret);
}

cl_mem hook::clCreateFromGLTexture3D(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                     cl_GLuint name, cl_int* errcode_ret) {
    return share_texture<&cl_icd_dispatch::clCreateFromGLTexture3D>(target == GL_TEXTURE_3D, context, flags,
                                                                    target, level, name, errcode_ret);
}

cl_int hook::clGetGLObjectInfo(cl_mem memory, cl_gl_object_type* kind, cl_GLuint* name) {
    const auto object = queried_object(memory);
    if (!object) return driver.clGetGLObjectInfo(memory, kind, name);
    if (kind != nullptr) *kind = object->route->shape().kind;
    if (name != nullptr) *name = object->name;
    return CL_SUCCESS;
}

cl_int hook::clGetGLTextureInfo(cl_mem memory, cl_gl_texture_info name, size_t size, void* value,
                                size_t* size_ret) {
    const auto object = queried_object(memory);
    if (!object) return driver.clGetGLTextureInfo(memory, name, size, value, size_ret);
    if (object->target == 0) return CL_INVALID_GL_OBJECT;
    if (value == nullptr && size_ret == nullptr) return CL_INVALID_VALUE;
    const Reply reply{size, value, size_ret};
    if (name == CL_GL_TEXTURE_TARGET) return reply.value(object->target);
    return name == CL_GL_MIPMAP_LEVEL ? reply.value(object->level) : CL_INVALID_VALUE;
}

/// Hides that the layer may have chosen an object's memory.
cl_int hook::clGetMemObjectInfo(cl_mem memory, cl_mem_info name, size_t size, void* value, size_t* size_ret) {
    const cl_int status = driver.clGetMemObjectInfo(memory, name, size, value, size_ret);
    if (status != CL_SUCCESS || value == nullptr || (name != CL_MEM_FLAGS && name != CL_MEM_HOST_PTR) ||
        !underlying_object(memory)) {
        return status;
    }
    const Reply reply{size, value, size_ret};
    if (name == CL_MEM_HOST_PTR) return reply.value<void*>(nullptr);
    return reply.value(ask<cl_mem_flags>(driver.clGetMemObjectInfo, memory, name) &
                       ~cl_mem_flags{CL_MEM_USE_HOST_PTR});
}

}  // namespace clgl::layer
