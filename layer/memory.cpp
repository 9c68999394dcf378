// What a program can do with a shared object, apart from commands: query it, hold it, and derive others.
#include "events.hpp"
#include "hooks.hpp"
#include "shared_object.hpp"

namespace clgl::layer {
namespace {

/// A sub-buffer of a shared object, or an image in its memory.
struct DerivedObject {
    std::shared_ptr<SharedObject> object;
    CountedMemory parent;  ///< The program can still ask for it, and use it.
    std::atomic<int> references = 1;
};

constexpr cl_mem_flags access_flags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;

/// `make` is the driver's function, waiting for its parent and its flags.
template <typename Make>
cl_mem derive(cl_mem parent, cl_mem_flags flags, Make make) {
    auto object = underlying_object(parent);
    if (!object) return make(parent, flags);
    // The access to inherit is the program's, and the driver's object may allow more.
    const bool inherits = (flags & access_flags) == 0 && Registry<SharedObject>::find(parent);
    Owned<cl_mem> memory(make(redirected(parent), inherits ? flags | object->flags : flags));
    if (!memory) return nullptr;
    check(hook::clRetainMemObject(parent), "clRetainMemObject");
    const auto derived = std::make_shared<DerivedObject>();
    derived->object = std::move(object);
    derived->parent.reset(parent);
    Registry<DerivedObject>::add(memory.get(), derived);
    return memory.release();
}

/// The same for an image: `make` waits for its description and its flags.
template <typename Make>
cl_mem derive_image(const cl_image_desc* description, cl_mem_flags flags, Make make) {
    if (description == nullptr) return make(description, flags);
    return derive(description->buffer, flags, [&](cl_mem parent, cl_mem_flags chosen) {
        cl_image_desc changed = *description;
        changed.buffer = parent;
        return make(&changed, chosen);
    });
}

/// Null where the driver shares for the object's context.
std::shared_ptr<SharedObject> queried_object(cl_mem memory) {
    if (auto object = Registry<SharedObject>::find(memory)) return object;
    if (emulated_context(context_handle_of(memory), CL_INVALID_GL_OBJECT))
        refuse(CL_INVALID_GL_OBJECT, "the memory object was not created from a GL object");
    return nullptr;
}

}  // namespace

std::shared_ptr<SharedObject> underlying_object(cl_mem memory) {
    if (const auto derived = Registry<DerivedObject>::find(memory)) return derived->object;
    return Registry<SharedObject>::find(memory);
}

cl_mem redirected(cl_mem memory) {
    const auto object = Registry<SharedObject>::find(memory);
    return object && object->source == object->storage->source ? object->storage->memory : memory;
}

void ReleaseCounted::operator()(cl_mem memory) const {
    hook::clReleaseMemObject(memory);
}

void Storage::add_unordered(cl_event command) {
    // Only the oldest is asked, which keeps both the list and the cost small.
    while (!unordered.empty() && driver_status(unordered.front().get()) <= CL_COMPLETE)
        unordered.erase(unordered.begin());
    unordered.push_back(retained(command));
}

cl_mem hook::clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                               const void* region, cl_int* errcode_ret) {
    return derive(buffer, flags, [&](cl_mem parent, cl_mem_flags chosen) {
        return driver.clCreateSubBuffer(parent, chosen, type, region, errcode_ret);
    });
}

cl_mem hook::clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* description, void* host, cl_int* errcode_ret) {
    return derive_image(description, flags, [&](const cl_image_desc* changed, cl_mem_flags chosen) {
        return driver.clCreateImage(context, chosen, format, changed, host, errcode_ret);
    });
}

cl_mem hook::clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties,
                                         cl_mem_flags flags, const cl_image_format* format,
                                         const cl_image_desc* description, void* host, cl_int* errcode_ret) {
    return derive_image(description, flags, [&](const cl_image_desc* changed, cl_mem_flags chosen) {
        return driver.clCreateImageWithProperties(context, properties, chosen, format, changed, host,
                                                  errcode_ret);
    });
}

cl_int hook::clRetainMemObject(cl_mem memory) {
    if (const auto object = Registry<SharedObject>::find(memory)) {
        const std::lock_guard lock(object->storage->context->mutex);
        ++object->references;
    }
    if (const auto derived = Registry<DerivedObject>::find(memory)) ++derived->references;
    return driver.clRetainMemObject(memory);
}

/// A record goes before the driver can reuse its handle, and what it holds goes after the driver's object.
cl_int hook::clReleaseMemObject(cl_mem memory) {
    const auto derived = Registry<DerivedObject>::find(memory);
    if (derived && --derived->references == 0) Registry<DerivedObject>::remove(memory);
    const auto object = Registry<SharedObject>::find(memory);
    if (object) {
        Storage& storage = *object->storage;
        std::vector<Owned<cl_event>> commands;  // They may hold the memory. Released after the lock.
        const std::lock_guard lock(storage.context->mutex);
        if (--object->references == 0) {
            Registry<SharedObject>::remove(memory);
            std::erase(storage.objects, object.get());
        }
        if (storage.objects.empty()) {
            commands.swap(storage.unordered);
            const auto entry = storage.context->storages.find(storage.source);
            if (entry != storage.context->storages.end() && entry->second.lock() == object->storage)
                storage.context->storages.erase(entry);
        }
    }
    return driver.clReleaseMemObject(memory);
}

/// Hides that the layer may have chosen an object's memory and its access.
cl_int hook::clGetMemObjectInfo(cl_mem memory, cl_mem_info name, size_t size, void* value, size_t* size_ret) {
    if (name == CL_MEM_PROPERTIES && Registry<SharedObject>::find(memory))
        return Reply{size, value, size_ret}.list(std::vector<cl_mem_properties>());
    const cl_int status = driver.clGetMemObjectInfo(memory, name, size, value, size_ret);
    const auto object = status == CL_SUCCESS && value != nullptr ? underlying_object(memory) : nullptr;
    if (!object) return status;
    const Reply reply{size, value, size_ret};
    const auto derived = Registry<DerivedObject>::find(memory);
    if (name == CL_MEM_HOST_PTR) return reply.value<void*>(nullptr);
    if (name == CL_MEM_ASSOCIATED_MEMOBJECT && derived &&
        Registry<SharedObject>::find(derived->parent.get()) == object)
        return reply.value(derived->parent.get());
    if (name != CL_MEM_FLAGS) return status;
    if (!derived) return reply.value(object->flags);
    return reply.value(ask<cl_mem_flags>(driver.clGetMemObjectInfo, memory, name) &
                       ~cl_mem_flags{CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR});
}

cl_int hook::clGetGLObjectInfo(cl_mem memory, cl_gl_object_type* kind, cl_GLuint* name) {
    const auto object = queried_object(memory);
    if (!object) return driver.clGetGLObjectInfo(memory, kind, name);
    if (kind != nullptr) *kind = object->kind;
    if (name != nullptr) *name = object->source.name;
    return CL_SUCCESS;
}

cl_int hook::clGetGLTextureInfo(cl_mem memory, cl_gl_texture_info name, size_t size, void* value,
                                size_t* size_ret) {
    const auto object = queried_object(memory);
    if (!object) return driver.clGetGLTextureInfo(memory, name, size, value, size_ret);
    if (!object->is_texture())
        refuse(CL_INVALID_GL_OBJECT,
               "the object was made from " + object->describe() + ", not from a texture");
    if (value == nullptr && size_ret == nullptr)
        refuse(CL_INVALID_VALUE, "param_value and param_value_size_ret are both null");
    const Reply reply{size, value, size_ret};
    if (name == CL_GL_TEXTURE_TARGET) return require_room(reply.value(object->source.target));
    if (name == CL_GL_MIPMAP_LEVEL) return require_room(reply.value(object->source.level));
    refuse(CL_INVALID_VALUE, "the query must be CL_GL_TEXTURE_TARGET or CL_GL_MIPMAP_LEVEL");
}

}  // namespace clgl::layer
