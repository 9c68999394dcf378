// Creates contexts: by the driver alone where it can share, otherwise a plain one beside a GL worker.
#include "context.hpp"

#include "context_lifetime.hpp"
#include "devices.hpp"
#include "hooks.hpp"
#include "log.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl::layer {
namespace {

/// `make` is the driver's function, waiting for its properties and `errcode_ret`.
template <typename Make>
cl_context create_context(const GlProperties& properties, const std::vector<cl_device_id>& devices,
                          Make make) {
    properties.validate();
    if (!devices.empty()) {
        const std::vector<cl_device_id> offered =
            native_offer(platform_of(devices.front()), properties).devices;
        if (std::ranges::all_of(devices, [&](cl_device_id device) { return contains(offered, device); })) {
            cl_int status = CL_SUCCESS;
            if (cl_context native = make(properties.for_driver.data(), &status)) {
                log("the driver shares with this GL context");
                begin_context(native, nullptr);
                return native;
            }
            log(fmt::format("the driver offers to share, but refuses the context with error {}", status));
        }
    }
    if (properties.user_sync)
        refuse(CL_INVALID_PROPERTY, "CL_CONTEXT_INTEROP_USER_SYNC does not apply to GL");
    const auto context = std::make_shared<Context>(properties);
    const PropertyList& rest = properties.without_gl;
    Owned<cl_context> handle = create("clCreateContext", make, rest.size() > 1 ? rest.data() : nullptr);
    begin_context(handle.get(), context);
    log("the layer shares with this GL context");
    return handle.release();
}

cl_context plain_context(const GlProperties& properties, cl_context handle) {
    if (properties.has_gl_names)
        log("the context will not share, because its GL properties are null; " + explain_null_handles());
    begin_context(handle, nullptr);
    return handle;
}

}  // namespace

std::shared_ptr<Context> emulated_context(cl_context handle, cl_int code) {
    if (auto context = Registry<Context>::find(handle)) return context;
    if (auto context = resume_context(handle)) return context;
    cl_uint references = 0;
    if (driver.clGetContextInfo(handle, CL_CONTEXT_REFERENCE_COUNT, sizeof(references), &references,
                                nullptr) != CL_SUCCESS) {
        refuse(CL_INVALID_CONTEXT, "the OpenCL context is null or invalid; did its creation fail?");
    }
    const auto list = ask_list<cl_context_properties>(driver.clGetContextInfo, handle, CL_CONTEXT_PROPERTIES);
    if (list.empty() || !GlProperties(list.data()).name_gl())
        refuse(code, "the OpenCL context was created without a GL context in CL_GL_CONTEXT_KHR");
    return nullptr;
}

cl_context owner_of(cl_command_queue queue) {
    cl_context handle = nullptr;
    const cl_int status =
        driver.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &handle, nullptr);
    return status == CL_SUCCESS ? handle : nullptr;
}

std::shared_ptr<Context> context_of(cl_command_queue queue) {
    return Registry<Context>::empty() ? nullptr : Registry<Context>::find(owner_of(queue));
}

cl_context context_handle_of(cl_mem memory) {
    cl_context handle = nullptr;
    if (driver.clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof(cl_context), &handle, nullptr) != CL_SUCCESS)
        refuse(CL_INVALID_MEM_OBJECT, "a memory object is null or invalid; did its creation fail?");
    return handle;
}

bool is_out_of_order(cl_command_queue queue) {
    return (ask<cl_command_queue_properties>(driver.clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) &
            CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
}

using Notify = void (*)(const char*, const void*, size_t, void*);

cl_context hook::clCreateContext(const cl_context_properties* list, cl_uint count,
                                 const cl_device_id* devices, Notify notify, void* user_data,
                                 cl_int* errcode_ret) {
    const auto make = [&](const cl_context_properties* chosen, cl_int* status) {
        return driver.clCreateContext(chosen, count, devices, notify, user_data, status);
    };
    const GlProperties properties(list);
    if (!properties.name_gl()) return plain_context(properties, make(properties.as_plain(), errcode_ret));
    if (count == 0 || devices == nullptr) refuse(CL_INVALID_VALUE, "the context has no devices");
    return create_context(properties, {devices, devices + count}, make);
}

cl_context hook::clCreateContextFromType(const cl_context_properties* list, cl_device_type type,
                                         Notify notify, void* user_data, cl_int* errcode_ret) {
    const GlProperties properties(list);
    const std::vector<cl_device_id> devices = visible_devices(properties.platform, type);
    if (devices.empty()) explain_missing_device(type);
    if (devices_are_hidden()) {
        if (devices.empty()) refuse(CL_DEVICE_NOT_FOUND, "the chosen device is not of the type asked for");
        return hook::clCreateContext(list, 1, devices.data(), notify, user_data, errcode_ret);
    }
    const auto make = [&](const cl_context_properties* chosen, cl_int* status) {
        return driver.clCreateContextFromType(chosen, type, notify, user_data, status);
    };
    if (!properties.name_gl()) return plain_context(properties, make(properties.as_plain(), errcode_ret));
    if (devices.empty() && contains(all_platforms(), properties.platform))
        refuse(CL_DEVICE_NOT_FOUND, "the platform has no device of the type asked for");
    return create_context(properties, devices, make);
}

cl_int hook::clGetContextInfo(cl_context handle, cl_context_info name, size_t size, void* value,
                              size_t* size_ret) {
    const Reply reply{size, value, size_ret};
    if (name == query_sharing_emulated)
        return reply.value<cl_bool>(emulated_properties(handle) ? CL_TRUE : CL_FALSE);
    if (name == query_bytes_copied) {
        const auto context = Registry<Context>::find(handle);
        return reply.value<cl_ulong>(context ? context->bytes_copied.load() : 0);
    }
    if (name == CL_CONTEXT_PROPERTIES) {
        if (const auto emulated = emulated_properties(handle)) return reply.list(emulated->given);
    }
    return driver.clGetContextInfo(handle, name, size, value, size_ret);
}

}  // namespace clgl::layer
