// An OpenCL layer that lets PoCL import the memory which Mesa's software Vulkan driver exports. With
// llvmpipe, which imports it too, the code for external memory then runs on a CPU.
#include <CL/cl_ext.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <map>
#include <mutex>
#include <span>
#include <thread>
#include <utility>

#include "driver.hpp"
#include "gl_api.hpp"
#include "loader_interface.hpp"

namespace clgl::layer {
namespace {

/// Which API has each imported object. An image that GL has cannot be written.
struct Owners {
    std::mutex mutex;
    std::map<cl_mem, bool> is_opencl;
};
Owners& owners = *new Owners;  // The driver's threads outlive static objects.

/// Mesa begins its file with the file's size, and where the contents start.
struct Mapping {
    explicit Mapping(const cl_mem_properties* properties) {
        const auto descriptor = static_cast<int>(properties[1]);
        if (pread(descriptor, header.data(), sizeof header, 0) != sizeof header) std::abort();
        start = mmap(nullptr, header[0], PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
        close(descriptor);
    }
    [[nodiscard]] void* contents() const { return static_cast<char*>(start) + header[1]; }

    std::array<size_t, 2> header{};
    void* start;
};

cl_mem keep_mapped(cl_mem memory, const Mapping& mapping) {
    const auto unmap = [](cl_mem destroyed, void* kept) {
        const std::unique_ptr<Mapping> gone(static_cast<Mapping*>(kept));
        munmap(gone->start, gone->header[0]);
        const std::lock_guard lock(owners.mutex);
        if (owners.is_opencl.extract(destroyed).mapped()) {
            std::fputs("imported memory was destroyed while acquired, after which NVIDIA's driver hangs\n",
                       stderr);
            std::abort();
        }
    };
    driver.clSetMemObjectDestructorCallback(memory, unmap, new Mapping(mapping));
    const std::lock_guard lock(owners.mutex);
    owners.is_opencl[memory] = false;
    return memory;
}

cl_mem import_buffer(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags, size_t size,
                     void* /*host*/, cl_int* errcode_ret) {
    const Mapping mapping(properties);
    return keep_mapped(
        driver.clCreateBuffer(context, flags | CL_MEM_USE_HOST_PTR, size, mapping.contents(), errcode_ret),
        mapping);
}

cl_mem import_image(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                    const cl_image_format* format, const cl_image_desc* description, void* /*host*/,
                    cl_int* errcode_ret) {
    const Owned<cl_mem> plain(
        driver.clCreateImage(context, flags, format, description, nullptr, errcode_ret));
    if (!plain) return nullptr;
    // llvmpipe pads an image to blocks of 4x4 texels, and each row to a cache line.
    const auto padded = [](size_t value, size_t unit) { return (value + unit - 1) / unit * unit; };
    cl_image_desc layout = *description;
    const auto texel_size = ask<size_t>(driver.clGetImageInfo, plain.get(), CL_IMAGE_ELEMENT_SIZE);
    layout.image_row_pitch = padded(padded(layout.image_width, 4) * texel_size, 64);
    layout.image_slice_pitch = layout.image_row_pitch * padded(layout.image_height, 4);
    const Mapping mapping(properties);
    return keep_mapped(driver.clCreateImage(context, flags | CL_MEM_USE_HOST_PTR, format, &layout,
                                            mapping.contents(), errcode_ret),
                       mapping);
}

/// It refuses an object that is already on that side.
template <bool ToOpenCl>
cl_int pass_on(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint wait_count,
               const cl_event* wait_list, cl_event* event) {
    {
        const std::lock_guard lock(owners.mutex);
        for (cl_mem memory : std::span(objects, count)) {
            if (std::exchange(owners.is_opencl.at(memory), ToOpenCl) == ToOpenCl) return CL_INVALID_OPERATION;
        }
    }
    // Most kernels start late, so that GL overtakes them wherever a wait is missing. The others overtake GL.
    static std::atomic<int> calls = 0;
    if (!ToOpenCl || ++calls % 5 < 2)
        return driver.clEnqueueMarkerWithWaitList(queue, wait_count, wait_list, event);
    const auto dawdle = [](void* /*arguments*/) {
        std::this_thread::sleep_for(std::chrono::microseconds(500));
    };
    return driver.clEnqueueNativeKernel(queue, dawdle, nullptr, 0, 0, nullptr, nullptr, wait_count, wait_list,
                                        event);
}

template <typename... Args>
cl_int write_image(cl_command_queue queue, cl_mem image, Args... rest) {
    {
        const std::lock_guard lock(owners.mutex);
        const auto owner = owners.is_opencl.find(image);
        if (owner != owners.is_opencl.end() && !owner->second) return CL_INVALID_OPERATION;
    }
    return driver.clEnqueueWriteImage(queue, image, rest...);
}

void* function_address(cl_platform_id platform, const char* name) {
    const std::string_view wanted = name;
    if (wanted == "clEnqueueAcquireExternalMemObjectsKHR") return reinterpret_cast<void*>(pass_on<true>);
    if (wanted == "clEnqueueReleaseExternalMemObjectsKHR") return reinterpret_cast<void*>(pass_on<false>);
    return driver.clGetExtensionFunctionAddressForPlatform(platform, name);
}

cl_int get_device_info(cl_device_id device, cl_uint name, size_t size, void* value, size_t* size_ret) {
    const Reply reply{size, value, size_ret};
    // clgl imports through the driver's own table, which no layer is in.
    cl_icd_dispatch& table = **reinterpret_cast<cl_icd_dispatch**>(device);
    table.clCreateBufferWithProperties = import_buffer;
    table.clCreateImageWithProperties = import_image;
    switch (name) {
        case CL_DEVICE_EXTENSIONS:
            return reply.text(ask_text(driver.clGetDeviceInfo, device, name) +
                              " cl_khr_device_uuid cl_khr_external_memory_opaque_fd");
        case CL_DEVICE_UUID_KHR: {
            static const DeviceUuid uuid = Gl().device_uuid().value();
            return reply.value(uuid);
        }
        // llvmpipe has no semaphores, and this is the driver that needs none.
        case CL_DEVICE_VENDOR: return reply.text("NVIDIA Corporation");
        case CL_DRIVER_VERSION: return reply.text("580.0");
        default: return driver.clGetDeviceInfo(device, name, size, value, size_ret);
    }
}

}  // namespace

const cl_icd_dispatch& hook_table() {
    static const cl_icd_dispatch table = [] {
        cl_icd_dispatch hooks{};
        hooks.clEnqueueWriteImage = write_image;
        hooks.clGetDeviceInfo = get_device_info;
        hooks.clGetExtensionFunctionAddressForPlatform = function_address;
        return hooks;
    }();
    return table;
}

const char* layer_name() {
    return "clgl: external memory for tests";
}

}  // namespace clgl::layer
