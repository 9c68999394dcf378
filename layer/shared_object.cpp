// clCreateFromGL*.
#include "shared_object.hpp"

#include <fmt/core.h>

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

/// A second object of one GL object is only a handle for the first one's memory. Its own is never touched.
struct PlainRoute final : Route {
    using Route::Route;
    Staging open(CommandChain&, Direction) override { return {}; }
};

bool same_shape(const Shape& one, const Shape& other) {
    return one.type == other.type && one.extent == other.extent &&
           one.format.internal == other.format.internal && one.format.layout == other.format.layout &&
           one.type != CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

/// Gives `object` the storage of an earlier object of the same GL object, if the program still has one.
bool join_storage(Context& context, SharedObject& object, const StorageKey& key, const Shape& shape) {
    const std::lock_guard lock(context.mutex);
    const auto entry = context.storages.find(key);
    const auto storage = entry != context.storages.end() ? entry->second.lock() : nullptr;
    if (!storage || !same_shape(storage->route->shape(), shape)) return false;
    if (storage->flags != CL_MEM_READ_WRITE && storage->flags != object.flags) return false;
    object.storage = storage;
    object.first = retained(storage->memory);
    return true;
}

/// `open` finds the GL object, on the worker.
template <typename Open>
cl_mem share(const std::shared_ptr<Context>& context, cl_mem_flags flags, const StorageKey& key,
             bool is_texture, Open open) {
    const auto object = std::make_shared<SharedObject>();
    object->flags = access_of(flags);
    std::tie(object->target, object->name, object->level) = key;
    if (!is_texture) object->target = 0;
    Owned<cl_mem> memory;
    context->worker.finish_caller();  // Only then is another context sure to see a new object.
    context->worker.call([&](const Gl& gl) {
        std::unique_ptr<GlStore> store = open(gl);
        const Shape shape = store->shape();
        const auto allows = [&](cl_mem_flags access) {
            return shape.type == CL_MEM_OBJECT_BUFFER ||
                   ((!shape.format.read_only || access == CL_MEM_READ_ONLY) &&
                    holds_format(context->handle, access, shape.type, shape.format.image));
        };
        if (!allows(object->flags))
            refuse(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                   "the device has no image of this format, type and access");
        if (join_storage(*context, *object, key, shape)) {
            memory = PlainRoute(std::move(store)).create_memory(context->handle, object->flags);
            return;
        }
        Storage& storage = *(object->storage = std::make_shared<Storage>());
        storage.context = context;
        storage.key = key;
        storage.flags = allows(CL_MEM_READ_WRITE) ? CL_MEM_READ_WRITE : object->flags;
        storage.route = make_card_route(gl, *context, store);
        if (!storage.route) storage.route = make_host_route(*context, std::move(store));
    });
    if (!memory) {
        memory = object->storage->route->create_memory(context->handle, object->storage->flags);
        object->storage->memory = memory.get();
    }
    check(driver.clSetMemObjectDestructorCallback(
              memory.get(), [](cl_mem handle, void*) { Registry<SharedObject>::remove(handle); }, nullptr),
          "clSetMemObjectDestructorCallback");
    Registry<SharedObject>::add(memory.get(), object);
    const std::lock_guard lock(context->mutex);
    object->storage->objects.push_back(object.get());
    context->storages[key] = object->storage;
    return memory.release();
}

/// The three texture functions differ only in the targets that they take.
template <auto Entry>
cl_mem share_texture(bool target_allowed, cl_context handle, cl_mem_flags flags, GLenum target, GLint level,
                     GLuint name, cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return (driver.*Entry)(handle, flags, target, level, name, errcode_ret);
    if (target == GL_TEXTURE_CUBE_MAP)
        refuse(CL_INVALID_VALUE,
               "a cube map is shared one face at a time: GL_TEXTURE_CUBE_MAP_POSITIVE_X and so on");
    if (target == GL_TEXTURE_2D_MULTISAMPLE || target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
        refuse(CL_INVALID_VALUE, "a multisample texture cannot be shared; resolve it into a GL_TEXTURE_2D");
    if (!target_allowed)
        refuse(CL_INVALID_VALUE, fmt::format("this function does not take the target {:#x}", target));
    const bool bgra = holds_format(handle, access_of(flags), CL_MEM_OBJECT_IMAGE2D, {CL_BGRA, CL_UNORM_INT8});
    return share(context, flags, {target, name, level}, true,
                 [&](const Gl& gl) { return open_texture(gl, target, level, name, bgra); });
}

}  // namespace

Storage::~Storage() {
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

std::string SharedObject::describe() const {
    const bool is_buffer = std::get<0>(storage->key) == GL_ARRAY_BUFFER;
    return fmt::format("GL {} {}", target != 0 ? "texture" : is_buffer ? "buffer" : "renderbuffer", name);
}

cl_mem hook::clCreateFromGLBuffer(cl_context handle, cl_mem_flags flags, cl_GLuint name,
                                  cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return driver.clCreateFromGLBuffer(handle, flags, name, errcode_ret);
    return share(context, flags, {GL_ARRAY_BUFFER, name, 0}, false,
                 [&](const Gl& gl) { return open_buffer(gl, name); });
}

cl_mem hook::clCreateFromGLRenderbuffer(cl_context handle, cl_mem_flags flags, cl_GLuint name,
                                        cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return driver.clCreateFromGLRenderbuffer(handle, flags, name, errcode_ret);
    return share(context, flags, {GL_RENDERBUFFER, name, 0}, false,
                 [&](const Gl& gl) { return open_renderbuffer(gl, name); });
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

}  // namespace clgl::layer
