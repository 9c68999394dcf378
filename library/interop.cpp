#include "interop.hpp"

#include <algorithm>

#include "cl_devices.hpp"
#include "cl_errors.hpp"
#include "kernel_cache.hpp"
#include "sharing_layer_ext.hpp"
#include "strategy.hpp"

namespace clgl {
namespace {

void refuse_sharing(DeviceInfo& info, std::string reason) {
    info.sharing = Sharing::none;
    info.refusal = std::move(reason);
    info.reason = Reason::context_refused;
}

/// One context serves every strategy, so that programs and buffers survive a switch.
cl::Context create_context(const Gl& gl, const cl::Device& device, DeviceInfo& info) {
    if (info.sharing != Sharing::none) {
        try {
            return {device, session_properties(gl.binding(), device()).data()};
        } catch (const cl::Error& error) {
            refuse_sharing(info, cl_failure(error.what(), error.err()).what());
        }
    }
    try {
        return {device};
    } catch (const cl::Error& error) {
        const std::string cause = cl_failure(error.what(), error.err()).what();
        throw Unavailable(Reason::no_context, cause, cause, error.err());
    }
}

bool was_made_for(const cl::Context& context, const GlBinding& binding) {
    // Not through the wrapper: for a context without properties, PoCL 3.1 crashes unless it can return a
    // size.
    std::array<cl_context_properties, 64> properties{};
    std::size_t size = 0;
    check_cl("clGetContextInfo",
             clGetContextInfo(context(), CL_CONTEXT_PROPERTIES, sizeof properties, properties.data(), &size));
    // CGL names only the share group.
    const std::intptr_t handle = binding.system == WindowSystem::cgl ? binding.display : binding.context;
    return std::ranges::find(properties, handle) != properties.end();
}

}  // namespace

Interop::Interop(const SessionOptions& options) : observer(options.observer) {
    icd::use_loader();
    if (options.queue != nullptr) {
        queue = cl::CommandQueue(options.queue, true);
        if ((queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
            throw Error(Fault::bad_input, "the session's queue must execute in order");
        }
        context = queue.getInfo<CL_QUEUE_CONTEXT>();
        device = queue.getInfo<CL_QUEUE_DEVICE>();
    } else if (options.context != nullptr) {
        context = cl::Context(options.context, true);
        device = context.getInfo<CL_CONTEXT_DEVICES>().front();
    }

    const bool adopted = context() != nullptr;
    info = adopted ? describe_device(gl, device) : rank_devices(options.platform, options.device).front();
    device = cl::Device(info.id, true);
    if (const CacheProblem cache = try_kernel_cache(info.platform); !cache.cause.empty())
        throw Unavailable(Reason::kernel_cache, cache.message(), cache.cause);
    allocator = start_allocator(*this);
    if (!adopted) {
        context = create_context(gl, device, info);
    } else if (info.sharing != Sharing::none && !was_made_for(context, gl.binding())) {
        refuse_sharing(info, "the OpenCL context was created without this GL context's properties");
    }
    if (queue() == nullptr)
        queue = cl::CommandQueue(context, device, observer != nullptr ? CL_QUEUE_PROFILING_ENABLE : 0);

    // The layer also steps in where a driver answers the query and then refuses the context.
    if (info.sharing != Sharing::none && has_sharing_layer(platform_of(device()))) {
        cl_bool emulated = CL_FALSE;
        context.getInfo(query_sharing_emulated, &emulated);
        info.sharing = emulated == CL_TRUE ? Sharing::emulated : Sharing::native;
    }
    is_cpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
    if (info.sharing == Sharing::native) defects = known_defects(device(), gl.binding().system);
    implicit_sync = has_extension(device, "cl_khr_gl_event") && defect(Defect::no_implicit_sync) == nullptr;
    // Bare GL 3.3 cannot draw from a mapped buffer.
    wraps_gl_memory = gl.BufferStorage != nullptr && can_wrap_gl_memory(device());
}

const KnownDefect* Interop::defect(Defect wanted) const {
    const auto found = std::ranges::find(defects, wanted, &KnownDefect::defect);
    return found != defects.end() ? &*found : nullptr;
}

}  // namespace clgl
