// clCreateFromGL*.
#include "shared_object.hpp"

#include "hooks.hpp"
#include "log.hpp"
#include "texture_target.hpp"

namespace clgl::layer {
namespace {

cl_mem_flags access_of(cl_mem_flags flags) {
    if (flags == 0) return CL_MEM_READ_WRITE;
    if (flags != CL_MEM_READ_ONLY && flags != CL_MEM_WRITE_ONLY && flags != CL_MEM_READ_WRITE) {
        refuse(CL_INVALID_VALUE,
               "the flags must be CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY or CL_MEM_READ_WRITE");
    }
    return flags;
}

/// The most access that the device has for this format, so that later objects can use the same memory.
cl_mem_flags choose_format(GlStore& store, cl_context context, cl_mem_flags flags) {
    store.choose_format(context, flags, FormatRule::specification);
    if (flags == CL_MEM_READ_WRITE) return flags;
    try {
        store.choose_format(context, CL_MEM_READ_WRITE, FormatRule::specification);
        return CL_MEM_READ_WRITE;
    } catch (const Error&) {
        return flags;
    }
}

/// The buffer of a buffer texture that starts where the buffer does; otherwise 0.
GLuint buffer_behind(const Gl& gl, const GlName& source) {
    if (source.target != GL_TEXTURE_BUFFER) return 0;
    const BoundTexture bound(gl, GL_TEXTURE_BUFFER, source.name);
    const bool has_ranges = gl.VERSION_4_3 != 0 || gl.ARB_texture_buffer_range != 0;
    if (has_ranges && gl.level_parameter(GL_TEXTURE_BUFFER, 0, GL_TEXTURE_BUFFER_OFFSET) != 0) return 0;
    return gl.level_parameter(GL_TEXTURE_BUFFER, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
}

/// The shape cannot tell whether a buffer texture still has the same range.
bool same_shape(const Shape& one, const Shape& other) {
    return one.type == other.type && one.type != CL_MEM_OBJECT_IMAGE1D_BUFFER && one.extent == other.extent &&
           one.internal_format == other.internal_format && one.format.layout == other.format.layout &&
           one.format.type == other.format.type;
}

/// Gives `object` the storage of an earlier object of the same GL object, if the program still has one.
bool join_storage(Context& context, SharedObject& object, const Shape& shape, cl_mem_flags flags) {
    const std::lock_guard lock(context.mutex);
    const auto entry = context.storages.find(object.source);
    const auto storage = entry != context.storages.end() ? entry->second.lock() : nullptr;
    if (!storage || storage->flags != flags || !same_shape(storage->transfer->shape(), shape)) return false;
    object.storage = storage;
    object.first = retained(storage->memory);
    return true;
}

std::unique_ptr<Transfer> make_transfer(const Gl& gl, cl_context context, std::unique_ptr<GlStore> store) {
    try {
        if (auto transfer = make_device_transfer(gl, context, store)) {
            log("the object's copies stay on the GPU");
            return transfer;
        }
    } catch (const Error& error) {
        log(fmt::format("copying through host memory, because {}", error.what()));
    }
    return make_host_transfer(gl, context, std::move(store), Pinning::allowed);
}

/// A buffer texture becomes an image in its buffer's storage, as it is in GL.
Owned<cl_mem> create_over_buffer(cl_context context, SharedObject& object, cl_mem buffer,
                                 const Shape& shape) {
    object.storage = Registry<SharedObject>::find(buffer)->storage;
    object.first = retained(object.storage->memory);
    cl_image_desc description{shape.type, shape.extent[0]};
    description.buffer = object.storage->memory;
    return create("clCreateImage", driver.clCreateImage, context, object.flags, &shape.format.image,
                  &description, nullptr);
}

/// The driver may work in the host's memory until it has destroyed the object.
void keep_until_destroyed(const std::shared_ptr<Storage>& storage) {
    using Keeper = std::shared_ptr<Storage>;
    auto keeper = std::make_unique<Keeper>(storage);
    check(driver.clSetMemObjectDestructorCallback(
              storage->memory, [](cl_mem, void* kept) { delete static_cast<Keeper*>(kept); }, keeper.get()),
          "clSetMemObjectDestructorCallback");
    std::ignore = keeper.release();
}

cl_mem share(const std::shared_ptr<Context>& context, cl_mem_flags flags, const GlName& source) {
    const auto object = std::make_shared<SharedObject>();
    object->flags = access_of(flags);
    object->source = source;
    Shape shape;
    GLuint buffer = 0;
    context->worker.finish_caller();  // Only then is another context sure to see a new object.
    const auto open = [&](const Gl& gl) {
        std::unique_ptr<GlStore> store = open_store(gl, source);
        store->require_complete(gl);
        const cl_mem_flags access = choose_format(*store, context->handle, object->flags);
        shape = store->shape();
        buffer = buffer_behind(gl, source);
        if (buffer != 0 || join_storage(*context, *object, shape, access)) return;
        Storage& storage = *(object->storage = std::make_shared<Storage>());
        storage.context = context;
        storage.source = source;
        storage.flags = access;
        storage.transfer = make_transfer(gl, context->handle, std::move(store));
    };
    context->worker.call([&](const Gl& gl) {
        // NVIDIA uploads a new texture's pixels in the context that first looks at it. Until that is flushed,
        // the program's own context sees zeros.
        try {
            open(gl);
        } catch (const Error&) {
            gl.Finish();
            throw;
        }
        gl.Finish();
    });
    object->kind = shape.kind;

    Owned<cl_mem> memory;
    CountedMemory whole_buffer;
    if (buffer != 0) {
        whole_buffer.reset(share(context, CL_MEM_READ_WRITE, {GL_ARRAY_BUFFER, buffer}));
        memory = create_over_buffer(context->handle, *object, whole_buffer.get(), shape);
    } else if (object->first) {
        // Only a handle, which answers the program's queries. Its own memory is never touched.
        memory = create_memory(context->handle, object->flags, shape).memory;
    } else {
        memory = object->storage->transfer->create_memory(context->handle, object->storage->flags);
        object->storage->memory = memory.get();
        if (object->storage->transfer->lends_host_memory()) keep_until_destroyed(object->storage);
    }
    Registry<SharedObject>::add(memory.get(), object);
    const std::lock_guard lock(context->mutex);
    object->storage->objects.push_back(object.get());
    context->storages[object->storage->source] = object->storage;
    return memory.release();
}

/// The three texture functions differ only in the one type of image that they take, if any.
template <auto Entry>
cl_mem share_texture(std::optional<cl_mem_object_type> only, cl_context handle, cl_mem_flags flags,
                     GLenum target, GLint level, GLuint name, cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return (driver.*Entry)(handle, flags, target, level, name, errcode_ret);
    if (target == GL_TEXTURE_CUBE_MAP) {
        refuse(CL_INVALID_VALUE,
               "a cube map is shared one face at a time: GL_TEXTURE_CUBE_MAP_POSITIVE_X and so on");
    }
    if (target == GL_TEXTURE_2D_MULTISAMPLE || target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
        refuse(CL_INVALID_VALUE, "a multisample texture cannot be shared; resolve it into a GL_TEXTURE_2D");
    const std::optional<TextureTarget> found = find_target(target);
    if (!found || found->type != only.value_or(found->type))
        refuse(CL_INVALID_VALUE, fmt::format("this function does not take the target {:#x}", target));
    return share(context, flags, {target, name, level});
}

}  // namespace

Storage::~Storage() {
    const Transfer* owned = transfer.release();
    if (owned == nullptr || context->worker.post([owned](const Gl&) { delete owned; })) return;
    // GL is gone: the display was closed, or the driver lets go of the object while the program exits. The
    // transfer points into the worker's GL, so it is kept, where leak checkers can see it.
    struct Stranded {
        const Transfer* transfer;
        const Stranded* next;
    };
    static std::atomic<const Stranded*> stranded = nullptr;
    if (auto* entry = new (std::nothrow) Stranded{owned, nullptr}) entry->next = stranded.exchange(entry);
}

std::string SharedObject::describe() const {
    const char* noun = kind == CL_GL_OBJECT_BUFFER ? "buffer" : "renderbuffer";
    return fmt::format("GL {} {}", is_texture() ? "texture" : noun, source.name);
}

cl_mem hook::clCreateFromGLBuffer(cl_context handle, cl_mem_flags flags, cl_GLuint name,
                                  cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return driver.clCreateFromGLBuffer(handle, flags, name, errcode_ret);
    return share(context, flags, {GL_ARRAY_BUFFER, name});
}

cl_mem hook::clCreateFromGLRenderbuffer(cl_context handle, cl_mem_flags flags, cl_GLuint name,
                                        cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return driver.clCreateFromGLRenderbuffer(handle, flags, name, errcode_ret);
    return share(context, flags, {GL_RENDERBUFFER, name});
}

cl_mem hook::clCreateFromGLTexture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                   cl_GLuint name, cl_int* errcode_ret) {
    return share_texture<&cl_icd_dispatch::clCreateFromGLTexture>(std::nullopt, context, flags, target, level,
                                                                  name, errcode_ret);
}

cl_mem hook::clCreateFromGLTexture2D(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                     cl_GLuint name, cl_int* errcode_ret) {
    return share_texture<&cl_icd_dispatch::clCreateFromGLTexture2D>(CL_MEM_OBJECT_IMAGE2D, context, flags,
                                                                    target, level, name, errcode_ret);
}

cl_mem hook::clCreateFromGLTexture3D(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                     cl_GLuint name, cl_int* errcode_ret) {
    return share_texture<&cl_icd_dispatch::clCreateFromGLTexture3D>(CL_MEM_OBJECT_IMAGE3D, context, flags,
                                                                    target, level, name, errcode_ret);
}

}  // namespace clgl::layer
