// Faults of memory and time. They take away what makes a CPU driver forgiving: that the device works
// in the host's memory, that rows are packed, and that commands are soon done.
#include <array>
#include <map>
#include <mutex>
#include <thread>

#include "fault_layer.hpp"
#include "gl_api.hpp"

namespace clgl::fault {
namespace {

using Triple = std::array<size_t, 3>;

/// The memory that a program gave with CL_MEM_USE_HOST_PTR, and that the device does not work in.
struct HostMemory {
    char* start = nullptr;
    size_t row_pitch = 0;
    size_t slice_pitch = 0;
    bool unpinnable = false;
};

/// A map, imitated by a read; and for its unmap, a write.
struct Mapping {
    bool writable;
    Triple origin;
    Triple region;
    size_t row_pitch = 0;  ///< 0 for a buffer.
    size_t slice_pitch = 0;
    /// Empty where the mapping lies in HostMemory.
    std::vector<char> staging;
};

struct Records {
    std::mutex mutex;
    std::map<cl_mem, HostMemory> host_memory;
    std::multimap<std::pair<cl_mem, void*>, Mapping> mappings;
};
Records& records = *new Records;  // The driver's threads outlive static objects.

void start_late(cl_command_queue queue) {
    if (!faults_of(queue).has("slow")) return;
    driver.clEnqueueNativeKernel(
        queue, [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(3)); }, nullptr, 0, 0,
        nullptr, nullptr, 0, nullptr, nullptr);
}

template <auto Entry, typename... Args>
cl_int enqueue_late(cl_command_queue queue, Args... args) {
    start_late(queue);
    return (driver.*Entry)(queue, args...);
}

/// What a write to a mapped buffer does is undefined.
cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                   size_t offset, size_t size, cl_uint wait_count, const cl_event* wait_list,
                   cl_event* event) {
    {
        const std::lock_guard lock(records.mutex);
        const auto mapping = records.mappings.lower_bound({buffer, nullptr});
        if (mapping != records.mappings.end() && mapping->first.first == buffer) return CL_INVALID_OPERATION;
    }
    start_late(queue);
    return driver.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, wait_count,
                                      wait_list, event);
}

bool is_gl_mapping(const void* address) {
    if (!current_gl_binding()) return false;
    const Gl gl;
    for (GLuint buffer = 1; buffer < 1000; ++buffer) {  // Mesa hands out the lowest free names.
        if (gl.IsBuffer(buffer) == GL_FALSE) continue;
        void* start = nullptr;
        GLint64 length = 0;
        gl.GetNamedBufferPointerv(buffer, GL_BUFFER_MAP_POINTER, &start);
        gl.GetNamedBufferParameteri64v(buffer, GL_BUFFER_MAP_LENGTH, &length);
        if (start != nullptr && start <= address && address < static_cast<char*>(start) + length) return true;
    }
    return false;
}

/// `create` takes the flags.
cl_mem create_memory(cl_context context, cl_mem_flags flags, HostMemory host, cl_int* errcode_ret,
                     const auto& create) {
    if ((flags & CL_MEM_USE_HOST_PTR) == 0) return create(flags);
    const Faults& faults = faults_of(context);
    if (faults.has("no-pinning") && is_gl_mapping(host.start))
        return fail(CL_OUT_OF_HOST_MEMORY, errcode_ret);
    host.unpinnable = faults.has("late-pinning") && is_gl_mapping(host.start);
    if (!faults.has("discrete") && !host.unpinnable) return create(flags);
    cl_mem memory = create(flags ^ CL_MEM_USE_HOST_PTR ^ CL_MEM_COPY_HOST_PTR);
    if (memory == nullptr) return nullptr;
    const auto forget = [](cl_mem gone, void*) {
        const std::lock_guard lock(records.mutex);
        records.host_memory.erase(gone);
    };
    driver.clSetMemObjectDestructorCallback(memory, forget, nullptr);
    const std::lock_guard lock(records.mutex);
    records.host_memory[memory] = host;
    return memory;
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* errcode_ret) {
    return create_memory(context, flags, {static_cast<char*>(host)}, errcode_ret, [&](cl_mem_flags chosen) {
        return driver.clCreateBuffer(context, chosen, size, host, errcode_ret);
    });
}

cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                    const cl_image_desc* shape, void* host, cl_int* errcode_ret) {
    const HostMemory layout{static_cast<char*>(host), shape->image_row_pitch, shape->image_slice_pitch};
    return create_memory(context, flags, layout, errcode_ret, [&](cl_mem_flags chosen) {
        return driver.clCreateImage(context, chosen, format, shape, host, errcode_ret);
    });
}

HostMemory host_memory_of(cl_mem memory) {
    const std::lock_guard lock(records.mutex);
    const auto found = records.host_memory.find(memory);
    return found != records.host_memory.end() ? found->second : HostMemory{};
}

/// Where the mapping lies: `in_place`, or else in new memory that holds nothing of use yet.
void* keep_mapping(cl_mem memory, Mapping mapping, char* in_place, size_t bytes) {
    if (in_place == nullptr) mapping.staging.assign(bytes, 0x5A);
    void* contents = in_place != nullptr ? in_place : mapping.staging.data();
    const std::lock_guard lock(records.mutex);
    records.mappings.emplace(std::pair(memory, contents), std::move(mapping));
    return contents;
}

void* mapped(void* contents, cl_int status, cl_int* errcode_ret) {
    if (errcode_ret != nullptr) *errcode_ret = status;
    return status == CL_SUCCESS ? contents : nullptr;
}

/// For a map that brings nothing.
cl_int only_wait(cl_command_queue queue, cl_bool blocking, cl_uint wait_count, const cl_event* wait_list,
                 cl_event* event) {
    const cl_int status = driver.clEnqueueMarkerWithWaitList(queue, wait_count, wait_list, event);
    return status == CL_SUCCESS && blocking == CL_TRUE ? driver.clFinish(queue) : status;
}

void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                 size_t size, cl_uint wait_count, const cl_event* wait_list, cl_event* event,
                 cl_int* errcode_ret) {
    start_late(queue);
    if (host_memory_of(buffer).unpinnable) return fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, errcode_ret);
    if (!faults_of(queue).has("discrete")) {
        return driver.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, wait_count, wait_list,
                                         event, errcode_ret);
    }
    char* host = host_memory_of(buffer).start;
    void* contents = keep_mapping(buffer, {flags != CL_MAP_READ, {offset}, {size}},
                                  host != nullptr ? host + offset : nullptr, size);
    return mapped(contents,
                  flags == CL_MAP_WRITE_INVALIDATE_REGION
                      ? only_wait(queue, blocking, wait_count, wait_list, event)
                      : driver.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, contents,
                                                   wait_count, wait_list, event),
                  errcode_ret);
}

void* map_image(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                const size_t* origin, const size_t* region, size_t* row_pitch, size_t* slice_pitch,
                cl_uint wait_count, const cl_event* wait_list, cl_event* event, cl_int* errcode_ret) {
    start_late(queue);
    const Faults& faults = faults_of(queue);
    const bool device_uses_host =
        (ask<cl_mem_flags>(driver.clGetMemObjectInfo, image, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR) != 0;
    if (device_uses_host || (!faults.has("discrete") && !faults.has("padded-pitch"))) {
        return driver.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row_pitch, slice_pitch,
                                        wait_count, wait_list, event, errcode_ret);
    }
    const auto image_size = [&](cl_uint name) { return ask<size_t>(driver.clGetImageInfo, image, name); };
    const auto type = ask<cl_mem_object_type>(driver.clGetMemObjectInfo, image, CL_MEM_TYPE);
    const size_t pixel = image_size(CL_IMAGE_ELEMENT_SIZE);
    const size_t padding = faults.has("padded-pitch") ? 13 : 0;
    HostMemory host = host_memory_of(image);
    const bool in_place = host.start != nullptr;
    const size_t rows = type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1
                        : in_place                          ? image_size(CL_IMAGE_HEIGHT)
                                                            : region[1];
    if (host.row_pitch == 0)
        host.row_pitch = (in_place ? image_size(CL_IMAGE_WIDTH) : region[0] + padding) * pixel;
    if (host.slice_pitch == 0) host.slice_pitch = host.row_pitch * rows;
    if (in_place) host.start += origin[0] * pixel + origin[1] * host.row_pitch + origin[2] * host.slice_pitch;

    const bool has_slices = type == CL_MEM_OBJECT_IMAGE3D || image_size(CL_IMAGE_ARRAY_SIZE) > 0;
    const Mapping mapping{flags != CL_MAP_READ,
                          {origin[0], origin[1], origin[2]},
                          {region[0], region[1], region[2]},
                          host.row_pitch,
                          has_slices ? host.slice_pitch : 0};
    *row_pitch = mapping.row_pitch;
    if (slice_pitch != nullptr) *slice_pitch = mapping.slice_pitch;
    void* contents = keep_mapping(image, mapping, host.start, host.row_pitch * region[1] * region[2]);
    return mapped(
        contents,
        flags == CL_MAP_WRITE_INVALIDATE_REGION
            ? only_wait(queue, blocking, wait_count, wait_list, event)
            : driver.clEnqueueReadImage(queue, image, blocking, origin, region, mapping.row_pitch,
                                        mapping.slice_pitch, contents, wait_count, wait_list, event),
        errcode_ret);
}

cl_int unmap(cl_command_queue queue, cl_mem memory, void* contents, cl_uint wait_count,
             const cl_event* wait_list, cl_event* event) {
    start_late(queue);
    std::unique_lock lock(records.mutex);
    auto node = records.mappings.extract({memory, contents});
    lock.unlock();
    if (!node) return driver.clEnqueueUnmapMemObject(queue, memory, contents, wait_count, wait_list, event);

    auto* mapping = new Mapping(std::move(node.mapped()));
    cl_event done = nullptr;
    cl_int status = CL_SUCCESS;
    if (!mapping->writable) {
        status = driver.clEnqueueMarkerWithWaitList(queue, wait_count, wait_list, &done);
    } else if (mapping->row_pitch == 0) {
        status = driver.clEnqueueWriteBuffer(queue, memory, CL_FALSE, mapping->origin[0], mapping->region[0],
                                             contents, wait_count, wait_list, &done);
    } else {
        status = driver.clEnqueueWriteImage(queue, memory, CL_FALSE, mapping->origin.data(),
                                            mapping->region.data(), mapping->row_pitch, mapping->slice_pitch,
                                            contents, wait_count, wait_list, &done);
    }
    Owned<cl_event> owned(done);
    driver.clSetEventCallback(
        done, CL_COMPLETE, [](cl_event, cl_int, void* spent) { delete static_cast<Mapping*>(spent); },
        mapping);
    if (event != nullptr) *event = owned.release();
    return status;
}

}  // namespace

void hook_memory(cl_icd_dispatch& hooks) {
    using Table = cl_icd_dispatch;
    hooks.clCreateBuffer = create_buffer;
    hooks.clCreateImage = create_image;
    hooks.clEnqueueMapBuffer = map_buffer;
    hooks.clEnqueueMapImage = map_image;
    hooks.clEnqueueUnmapMemObject = unmap;
    hooks.clEnqueueNDRangeKernel = enqueue_late<&Table::clEnqueueNDRangeKernel>;
    hooks.clEnqueueFillBuffer = fill_buffer;
    hooks.clEnqueueFillImage = enqueue_late<&Table::clEnqueueFillImage>;
    hooks.clEnqueueReadBuffer = enqueue_late<&Table::clEnqueueReadBuffer>;
    hooks.clEnqueueReadImage = enqueue_late<&Table::clEnqueueReadImage>;
    hooks.clEnqueueWriteBuffer = enqueue_late<&Table::clEnqueueWriteBuffer>;
    hooks.clEnqueueWriteImage = enqueue_late<&Table::clEnqueueWriteImage>;
}

}  // namespace clgl::fault
