// Faults in the functions of cl_khr_gl_sharing.
#include <unistd.h>

#include <array>
#include <bit>
#include <csignal>
#include <future>
#include <span>
#include <utility>

#include "fault_layer.hpp"
#include "gl_api.hpp"
#include "loader_interface.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl::fault {
namespace {

/// As a call through a null pointer would.
void crash_if(bool condition) {
    if (condition) std::raise(SIGSEGV);
}

struct Properties {
    explicit Properties(const cl_context_properties* list) {
        for (; list != nullptr && list[0] != 0; list += 2) {
            for_loader.insert(for_loader.end() - 1, list, list + 2);
            gl |= list[0] == CL_GL_CONTEXT_KHR;
            glx |= list[0] == CL_GLX_DISPLAY_KHR;
            private_to_layer |= list[0] == property_avoids_defects;
            if (list[0] != CL_CONTEXT_PLATFORM) continue;
            platform = std::bit_cast<cl_platform_id>(list[1]);
            for_loader.rbegin()[1] = std::bit_cast<cl_context_properties>(real_platform(platform));
        }
    }
    [[nodiscard]] const cl_context_properties* passed_on() const {
        return for_loader.size() > 1 ? for_loader.data() : nullptr;
    }

    std::vector<cl_context_properties> for_loader{0};
    cl_platform_id platform = nullptr;
    bool gl = false;
    bool glx = false;
    bool private_to_layer = false;
};

/// The GPU of the stack on which the current GL context runs; without one, that of the screen.
const Gpu& gpu_of_gl() {
    if (!current_gl_binding()) return profile().gpus.back();
    return *std::ranges::find(profile().gpus, Gl().renderer(), &Gpu::name);
}

cl_int get_gl_context_info(const cl_context_properties* list, cl_uint name, size_t size, void* value,
                           size_t* size_ret) {
    const Properties properties(list);
    const std::vector<cl_device_id> devices = devices_on(properties.platform);
    if (devices.empty()) return CL_INVALID_PLATFORM;
    const Faults& faults = faults_of(devices.front());
    const Reply reply{size, value, size_ret};
    crash_if(faults.has("no-sharing") || (faults.has("claims-first-device") && !current_gl_binding()));
    if (gives_layer_away(name) || properties.private_to_layer) return CL_INVALID_VALUE;
    if (properties.glx && faults.has("egl-only")) return CL_INVALID_OPERATION;
    if (faults.has("offers-nothing")) return reply.bytes(nullptr, 0);
    if (profile().gpus.empty())
        return driver.clGetGLContextInfoKHR(properties.passed_on(), name, size, value, size_ret);

    const Gpu& gl = gpu_of_gl();
    for (cl_device_id device : devices) {
        const bool same_vendor = gpu_of(device)->driver.vendor_id == gl.driver.vendor_id;
        if (faults.has("claims-first-device") ? same_vendor : gpu_of(device) == &gl)
            return reply.list(std::vector{device});
    }
    return faults.has("claims-first-device") ? CL_INVALID_CONTEXT : CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
}

using Notify = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

cl_context create_context(const cl_context_properties* list, cl_uint count, const cl_device_id* devices,
                          Notify notify, void* user_data, cl_int* errcode_ret) {
    const Properties properties(list);
    if (count == 0 || devices == nullptr) return fail(CL_INVALID_VALUE, errcode_ret);
    const Faults& faults = faults_of(devices[0]);
    if (properties.private_to_layer || (properties.gl && faults.has("no-sharing")) ||
        (properties.glx && faults.has("refuse-glx"))) {
        return fail(CL_INVALID_PROPERTY, errcode_ret);
    }
    if (properties.gl && faults.has("refuse-sharing"))
        return fail(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, errcode_ret);
    return driver.clCreateContext(properties.passed_on(), count, devices, notify, user_data, errcode_ret);
}

cl_context create_context_from_type(const cl_context_properties* list, cl_device_type type, Notify notify,
                                    void* user_data, cl_int* errcode_ret) {
    std::array<cl_device_id, 16> devices{};
    cl_uint count = 0;
    const cl_int status = layer::hook_table().clGetDeviceIDs(Properties(list).platform, type, devices.size(),
                                                             devices.data(), &count);
    if (status != CL_SUCCESS) return fail(status, errcode_ret);
    return create_context(list, count, devices.data(), notify, user_data, errcode_ret);
}

/// What all the clCreateFromGL* functions have in common.
cl_mem create_from_gl(const Faults& faults, cl_int* errcode_ret, bool acceptable, const auto& create) {
    crash_if(faults.has("crash") || faults.has("no-sharing") ||
             (faults.has("needs-mesa-flush") && !mesa_flushes_shared_objects()));
    if (faults.has("exit")) std::exit(2);  // As PoCL 3.1 does.
    while (faults.has("hang")) pause();
    if (!acceptable) return fail(CL_INVALID_GL_OBJECT, errcode_ret);
    Owned<cl_mem> memory(create());
    if (memory && faults.has("out-of-memory") &&
        ask<size_t>(driver.clGetMemObjectInfo, memory.get(), CL_MEM_SIZE) > 1 << 20) {
        return fail(CL_OUT_OF_RESOURCES, errcode_ret);
    }
    return memory.release();
}

cl_mem create_from_buffer(cl_context context, cl_mem_flags flags, cl_GLuint buffer, cl_int* errcode_ret) {
    const Faults& faults = faults_of(context);
    crash_if(faults.has("buffers-crash"));
    return create_from_gl(faults, errcode_ret, !faults.has("no-buffers"),
                          [&] { return driver.clCreateFromGLBuffer(context, flags, buffer, errcode_ret); });
}

cl_mem create_from_renderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* errcode_ret) {
    const Faults& faults = faults_of(context);
    return create_from_gl(faults, errcode_ret, !faults.has("no-textures") && !faults.has("only-2d"), [&] {
        return driver.clCreateFromGLRenderbuffer(context, flags, name, errcode_ret);
    });
}

bool is_bound_rgba(cl_GLuint texture) {
    const Gl gl;
    GLint format = 0;
    gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
    return std::cmp_equal(gl.integer(GL_TEXTURE_BINDING_2D), texture) &&
           contains(std::array{GL_RGBA, GL_RGBA8, GL_RGBA16F, GL_RGB}, format);
}

cl_mem create_from_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                           cl_GLuint texture, cl_int* errcode_ret) {
    const Faults& faults = faults_of(context);
    const bool acceptable = !faults.has("no-textures") &&
                            (!faults.has("only-2d") || target == GL_TEXTURE_2D) &&
                            (!faults.has("only-bound-rgba") || is_bound_rgba(texture));
    return create_from_gl(faults, errcode_ret, acceptable, [&] {
        return driver.clCreateFromGLTexture(context, flags, target, level, texture, errcode_ret);
    });
}

cl_event create_fence_event(cl_context context, cl_GLsync sync, cl_int* errcode_ret) {
    const Faults& faults = faults_of(context);
    crash_if(faults.has("no-sharing") || faults.has("no-gl-event"));
    if (faults.has("no-fence-events")) return nullptr;
    return driver.clCreateEventFromGLsyncKHR(context, sync, errcode_ret);
}

void scramble(cl_command_queue queue, cl_mem memory, const Faults& faults) {
    const auto type = ask<cl_mem_object_type>(driver.clGetMemObjectInfo, memory, CL_MEM_TYPE);
    constexpr cl_map_flags access = CL_MAP_READ | CL_MAP_WRITE;
    size_t begin = 0;
    size_t end = 0;
    void* contents = nullptr;
    if (type == CL_MEM_OBJECT_BUFFER && faults.has("scramble")) {
        end = ask<size_t>(driver.clGetMemObjectInfo, memory, CL_MEM_SIZE);
        contents =
            driver.clEnqueueMapBuffer(queue, memory, CL_TRUE, access, 0, end, 0, nullptr, nullptr, nullptr);
    } else if (type == CL_MEM_OBJECT_IMAGE2D) {
        const auto image_size = [&](cl_uint name) {
            return ask<size_t>(driver.clGetImageInfo, memory, name);
        };
        const std::array<size_t, 3> origin{};
        const std::array<size_t, 3> region{image_size(CL_IMAGE_WIDTH), image_size(CL_IMAGE_HEIGHT), 1};
        const size_t row = region[0] * image_size(CL_IMAGE_ELEMENT_SIZE);
        // A tile is 128 bytes by 32 rows. GL pads a row to four tiles, and the driver guesses one.
        const bool wrong_pitch = faults.has("wrong-pitch") && (row + 127) / 128 % 4 != 0 && region[1] > 32;
        const bool wrong_tiling = faults.has("wrong-tiling") && row * region[1] > 1 << 20;
        if (!faults.has("scramble") && !wrong_pitch && !wrong_tiling) return;
        size_t pitch = 0;
        contents = driver.clEnqueueMapImage(queue, memory, CL_TRUE, access, origin.data(), region.data(),
                                            &pitch, nullptr, 0, nullptr, nullptr, nullptr);
        begin = wrong_pitch ? pitch * 32 : 0;
        end = pitch * (region[1] - 1) + row;
    }
    if (contents == nullptr) return;
    for (size_t i = begin; i < end; ++i) static_cast<unsigned char*>(contents)[i] += 0x55;
    driver.clEnqueueUnmapMemObject(queue, memory, contents, 0, nullptr, nullptr);
}

template <bool Acquiring>
cl_int hand_over(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint wait_count,
                 const cl_event* wait_list, cl_event* event) {
    const Faults& faults = faults_of(queue);
    if (Acquiring && faults.has("error-9999")) return -9999;
    if (!Acquiring && (faults.has("scramble") || faults.has("wrong-pitch") || faults.has("wrong-tiling"))) {
        if (wait_count > 0) driver.clWaitForEvents(wait_count, wait_list);
        for (cl_mem memory : std::span(objects, count)) scramble(queue, memory, faults);
    }
    // The sharing layer gives a thread that has no GL context no implicit waits.
    const bool waits = !faults.has("no-gl-event") && !(Acquiring && faults.has("no-wait-for-gl"));
    return std::async(waits ? std::launch::deferred : std::launch::async,
                      Acquiring ? driver.clEnqueueAcquireGLObjects : driver.clEnqueueReleaseGLObjects, queue,
                      count, objects, wait_count, wait_list, event)
        .get();
}

}  // namespace

void hook_sharing(cl_icd_dispatch& hooks) {
    hooks.clGetGLContextInfoKHR = get_gl_context_info;
    hooks.clCreateContext = create_context;
    hooks.clCreateContextFromType = create_context_from_type;
    hooks.clCreateFromGLBuffer = create_from_buffer;
    hooks.clCreateFromGLRenderbuffer = create_from_renderbuffer;
    hooks.clCreateFromGLTexture = create_from_texture;
    hooks.clCreateFromGLTexture2D = create_from_texture;
    hooks.clCreateEventFromGLsyncKHR = create_fence_event;
    hooks.clEnqueueAcquireGLObjects = hand_over<true>;
    hooks.clEnqueueReleaseGLObjects = hand_over<false>;
}

}  // namespace clgl::fault
