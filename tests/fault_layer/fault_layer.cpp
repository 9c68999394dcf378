// Stands in for bad drivers. It hides the sharing layer below it, so that sharing looks native, and adds
// the fault that CLGL_FAULT names:
//
//   none            nothing is wrong
//   refuse-sharing  sharing is listed, but a context with GL properties is refused
//   egl-only        the context query refuses a GLX context
//   error-9999      acquire returns -9999
//   no-textures     textures cannot be shared
//   no-buffers      buffers cannot be shared
//   scramble        what OpenCL writes to a shared object arrives wrong in GL
//   padded-pitch    mapped 2D images have padded rows
//   out-of-memory   shared objects above 1 MiB cannot be created
//   no-gl-event     there is no cl_khr_gl_event, and none of its implicit waits
//   discrete        each device is a GPU without unified memory
//   crash, exit, hang   clCreateFromGL* does that
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <future>
#include <map>
#include <mutex>
#include <span>
#include <string_view>

#include "driver.hpp"
#include "loader_interface.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl::layer {
namespace {

std::string_view fault() {
    static const std::string_view chosen = [] {
        const char* variable = std::getenv("CLGL_FAULT");
        const std::string_view name = variable != nullptr ? variable : "none";
        const auto known = split_words(
            "none refuse-sharing error-9999 no-textures no-buffers scramble padded-pitch out-of-memory "
            "egl-only no-gl-event discrete crash exit hang");
        if (!contains(known, name)) {
            std::fprintf(stderr, "CLGL_FAULT=%s is not a known fault\n", variable);
            std::abort();
        }
        return name;
    }();
    return chosen;
}

std::nullptr_t fail(cl_int code, cl_int* errcode_ret) {
    if (errcode_ret != nullptr) *errcode_ret = code;
    return nullptr;
}

/// Hides the sharing layer's extension and queries, in any clGet*Info function.
template <auto Entry, typename Handle>
cl_int get_info(Handle handle, cl_uint name, size_t size, void* value, size_t* size_ret) {
    const auto query = driver.*Entry;
    const Reply reply{size, value, size_ret};
    const auto hidden = [](std::string_view extension) {
        return extension == sharing_layer_extension ||
               (fault() == "no-gl-event" && extension == "cl_khr_gl_event");
    };
    if (name == query_sharing_emulated || name == query_driver_extensions || name == query_bytes_copied) {
        return CL_INVALID_VALUE;
    }
    if (name == CL_PLATFORM_EXTENSIONS || name == CL_DEVICE_EXTENSIONS) {
        std::string text;
        for (const std::string& extension : split_words(ask_text(query, handle, name))) {
            if (!hidden(extension)) text += extension + ' ';
        }
        return reply.text(text);
    }
    if (name == CL_PLATFORM_EXTENSIONS_WITH_VERSION || name == CL_DEVICE_EXTENSIONS_WITH_VERSION) {
        auto entries = ask_list<cl_name_version>(query, handle, name);
        std::erase_if(entries, [&](const cl_name_version& entry) { return hidden(entry.name); });
        return reply.list(entries);
    }
    if (fault() == "discrete" && name == CL_DEVICE_TYPE)
        return reply.value<cl_device_type>(CL_DEVICE_TYPE_GPU);
    if (fault() == "discrete" && name == CL_DEVICE_HOST_UNIFIED_MEMORY) return reply.value<cl_bool>(CL_FALSE);
    return query(handle, name, size, value, size_ret);
}

cl_int get_gl_context_info(const cl_context_properties* properties, cl_uint name, size_t size, void* value,
                           size_t* size_ret) {
    for (const auto* pair = properties; pair != nullptr && pair[0] != 0; pair += 2) {
        if (pair[0] == CL_GLX_DISPLAY_KHR && fault() == "egl-only") return CL_INVALID_OPERATION;
    }
    return get_info<&cl_icd_dispatch::clGetGLContextInfoKHR>(properties, name, size, value, size_ret);
}

cl_int get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id* devices,
                      cl_uint* count) {
    if (fault() == "discrete" && type != CL_DEVICE_TYPE_DEFAULT) {
        type = (type & CL_DEVICE_TYPE_GPU) != 0 ? CL_DEVICE_TYPE_ALL : CL_DEVICE_TYPE_CUSTOM;
    }
    return driver.clGetDeviceIDs(platform, type, capacity, devices, count);
}

template <auto Entry, typename... Args>
cl_context create_context(const cl_context_properties* properties, Args... args) {
    for (const auto* pair = properties; pair != nullptr && pair[0] != 0; pair += 2) {
        if (pair[0] == CL_GL_CONTEXT_KHR && fault() == "refuse-sharing") {
            return fail(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, std::get<cl_int*>(std::tuple(args...)));
        }
    }
    return (driver.*Entry)(properties, args...);
}

template <auto Entry, bool IsBuffer, typename... Args>
cl_mem create_from_gl(Args... args) {
    cl_int* errcode_ret = std::get<cl_int*>(std::tuple(args...));
    if (fault() == "crash") std::raise(SIGSEGV);
    if (fault() == "exit") std::exit(2);  // As PoCL 3.1 does.
    while (fault() == "hang") pause();
    if (fault() == (IsBuffer ? "no-buffers" : "no-textures")) return fail(CL_INVALID_GL_OBJECT, errcode_ret);
    Owned<cl_mem> memory((driver.*Entry)(args...));
    if (memory && fault() == "out-of-memory" &&
        ask<size_t>(driver.clGetMemObjectInfo, memory.get(), CL_MEM_SIZE) > 1 << 20) {
        return fail(CL_OUT_OF_RESOURCES, errcode_ret);
    }
    return memory.release();
}

void scramble(cl_command_queue queue, cl_mem memory, cl_uint wait_count, const cl_event* wait_list) {
    const auto type = ask<cl_mem_object_type>(driver.clGetMemObjectInfo, memory, CL_MEM_TYPE);
    constexpr cl_map_flags access = CL_MAP_READ | CL_MAP_WRITE;
    size_t size = 0;
    void* contents = nullptr;
    if (type == CL_MEM_OBJECT_BUFFER) {
        size = ask<size_t>(driver.clGetMemObjectInfo, memory, CL_MEM_SIZE);
        contents = driver.clEnqueueMapBuffer(queue, memory, CL_TRUE, access, 0, size, wait_count, wait_list,
                                             nullptr, nullptr);
    } else if (type == CL_MEM_OBJECT_IMAGE2D) {
        const auto image_size = [&](cl_uint name) {
            return ask<size_t>(driver.clGetImageInfo, memory, name);
        };
        const std::array<size_t, 3> origin{};
        const std::array<size_t, 3> region{image_size(CL_IMAGE_WIDTH), image_size(CL_IMAGE_HEIGHT), 1};
        size_t pitch = 0;
        contents = driver.clEnqueueMapImage(queue, memory, CL_TRUE, access, origin.data(), region.data(),
                                            &pitch, nullptr, wait_count, wait_list, nullptr, nullptr);
        size = pitch * (region[1] - 1) + region[0] * image_size(CL_IMAGE_ELEMENT_SIZE);
    }
    if (contents == nullptr) return;
    for (unsigned char& byte : std::span(static_cast<unsigned char*>(contents), size)) byte += 0x55;
    driver.clEnqueueUnmapMemObject(queue, memory, contents, 0, nullptr, nullptr);
}

template <bool Acquiring>
cl_int hand_over(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint wait_count,
                 const cl_event* wait_list, cl_event* event) {
    if (Acquiring && fault() == "error-9999") return -9999;
    if (!Acquiring && fault() == "scramble") {
        for (cl_mem memory : std::span(objects, count)) scramble(queue, memory, wait_count, wait_list);
    }
    // A thread that has no GL context gets no implicit waits.
    return std::async(fault() == "no-gl-event" ? std::launch::async : std::launch::deferred,
                      Acquiring ? driver.clEnqueueAcquireGLObjects : driver.clEnqueueReleaseGLObjects, queue,
                      count, objects, wait_count, wait_list, event)
        .get();
}

/// A copy of part of an image, handed out in place of a mapping.
struct PaddedMapping {
    std::vector<char> bytes;
    std::array<size_t, 3> origin;
    std::array<size_t, 3> region;
    size_t pitch;
    bool writable;
};

std::mutex mappings_mutex;
std::map<void*, PaddedMapping> mappings;

void* map_image(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                const size_t* origin, const size_t* region, size_t* row_pitch, size_t* slice_pitch,
                cl_uint wait_count, const cl_event* wait_list, cl_event* event, cl_int* errcode_ret) {
    if (fault() != "padded-pitch" ||
        ask<cl_mem_object_type>(driver.clGetMemObjectInfo, image, CL_MEM_TYPE) != CL_MEM_OBJECT_IMAGE2D) {
        return driver.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row_pitch, slice_pitch,
                                        wait_count, wait_list, event, errcode_ret);
    }
    *row_pitch = (region[0] + 13) * ask<size_t>(driver.clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
    if (slice_pitch != nullptr) *slice_pitch = 0;
    PaddedMapping mapping{std::vector<char>(*row_pitch * region[1], 0x5A),
                          {origin[0], origin[1], 0},
                          {region[0], region[1], 1},
                          *row_pitch,
                          flags != CL_MAP_READ};
    void* contents = mapping.bytes.data();
    const cl_int status = driver.clEnqueueReadImage(queue, image, blocking, origin, region, *row_pitch, 0,
                                                    contents, wait_count, wait_list, event);
    if (errcode_ret != nullptr) *errcode_ret = status;
    if (status != CL_SUCCESS) return nullptr;
    const std::lock_guard lock(mappings_mutex);
    mappings[contents] = std::move(mapping);
    return contents;
}

cl_int unmap(cl_command_queue queue, cl_mem memory, void* contents, cl_uint wait_count,
             const cl_event* wait_list, cl_event* event) {
    std::unique_lock lock(mappings_mutex);
    const auto node = mappings.extract(contents);
    lock.unlock();
    if (!node) return driver.clEnqueueUnmapMemObject(queue, memory, contents, wait_count, wait_list, event);
    const PaddedMapping& mapping = node.mapped();
    if (mapping.writable) {
        return driver.clEnqueueWriteImage(queue, memory, CL_TRUE, mapping.origin.data(),
                                          mapping.region.data(), mapping.pitch, 0, contents, wait_count,
                                          wait_list, event);
    }
    const cl_int status = driver.clEnqueueMarkerWithWaitList(queue, wait_count, wait_list, event);
    driver.clFinish(queue);  // The copy is about to be freed.
    return status;
}

void* function_address(cl_platform_id platform, const char* name) {
#define CLGL_OURS(function) \
    { #function, reinterpret_cast < void*>(hook_table().function) }
    const std::map<std::string_view, void*> ours{
        CLGL_OURS(clGetGLContextInfoKHR),     CLGL_OURS(clCreateFromGLBuffer),
        CLGL_OURS(clCreateFromGLTexture),     CLGL_OURS(clCreateFromGLTexture2D),
        CLGL_OURS(clEnqueueAcquireGLObjects), CLGL_OURS(clEnqueueReleaseGLObjects)};
    return ours.contains(name) ? ours.at(name)
                               : driver.clGetExtensionFunctionAddressForPlatform(platform, name);
}

}  // namespace

const cl_icd_dispatch& hook_table() {
    using Table = cl_icd_dispatch;
    static const Table table = [] {
        Table hooks{};
        hooks.clGetPlatformInfo = get_info<&Table::clGetPlatformInfo>;
        hooks.clGetDeviceInfo = get_info<&Table::clGetDeviceInfo>;
        hooks.clGetContextInfo = get_info<&Table::clGetContextInfo>;
        hooks.clGetGLContextInfoKHR = get_gl_context_info;
        hooks.clGetDeviceIDs = get_device_ids;
        hooks.clCreateContext = create_context<&Table::clCreateContext>;
        hooks.clCreateContextFromType = create_context<&Table::clCreateContextFromType>;
        hooks.clCreateFromGLBuffer = create_from_gl<&Table::clCreateFromGLBuffer, true>;
        hooks.clCreateFromGLTexture = create_from_gl<&Table::clCreateFromGLTexture, false>;
        hooks.clCreateFromGLTexture2D = create_from_gl<&Table::clCreateFromGLTexture2D, false>;
        hooks.clEnqueueAcquireGLObjects = hand_over<true>;
        hooks.clEnqueueReleaseGLObjects = hand_over<false>;
        hooks.clEnqueueMapImage = map_image;
        hooks.clEnqueueUnmapMemObject = unmap;
        hooks.clGetExtensionFunctionAddressForPlatform = function_address;
        return hooks;
    }();
    return table;
}

const char* layer_name() {
    return "clgl: faults for tests";
}

}  // namespace clgl::layer
