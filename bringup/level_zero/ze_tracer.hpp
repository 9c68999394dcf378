// Prints Level Zero calls and their results to stderr, through the loader's tracing layer.
#pragma once

#include <level_zero/layers/zel_tracing_api.h>

#include "ze_support.hpp"

namespace clgl::ze {

inline void stop_tracing(zel_tracer_handle_t tracer) {
    zelTracerSetEnabled(tracer, 0);  // An enabled tracer cannot be destroyed.
    zelTracerDestroy(tracer);
}

using Tracer = Owned<zel_tracer_handle_t, stop_tracing>;

inline Tracer start_tracing() {
    zel_core_callbacks_t after{};
#define CLGL_TRACE(Object, Call)                                                       \
    after.Object.pfn##Call##Cb = [](auto*, ze_result_t result, void*, void**) {        \
        fmt::print(stderr, "trace: ze" #Object #Call " -> {}\n", result_name(result)); \
    }
    CLGL_TRACE(Device, GetCommandQueueGroupProperties);
    CLGL_TRACE(Context, Create);
    CLGL_TRACE(Context, Destroy);
    CLGL_TRACE(CommandQueue, Create);
    CLGL_TRACE(CommandQueue, ExecuteCommandLists);
    CLGL_TRACE(CommandQueue, Synchronize);
    CLGL_TRACE(CommandQueue, Destroy);
    CLGL_TRACE(CommandList, Create);
    CLGL_TRACE(CommandList, AppendMemoryCopy);
    CLGL_TRACE(CommandList, AppendMemoryFill);
    CLGL_TRACE(CommandList, AppendLaunchKernel);
    CLGL_TRACE(CommandList, AppendBarrier);
    CLGL_TRACE(CommandList, Close);
    CLGL_TRACE(CommandList, Reset);
    CLGL_TRACE(CommandList, Destroy);
    CLGL_TRACE(Mem, AllocDevice);
    CLGL_TRACE(Mem, AllocHost);
    CLGL_TRACE(Mem, Free);
    CLGL_TRACE(Module, Create);
    CLGL_TRACE(Module, Destroy);
    CLGL_TRACE(ModuleBuildLog, GetString);
    CLGL_TRACE(ModuleBuildLog, Destroy);
    CLGL_TRACE(Kernel, Create);
    CLGL_TRACE(Kernel, SetGroupSize);
    CLGL_TRACE(Kernel, SetArgumentValue);
    CLGL_TRACE(Kernel, Destroy);
#undef CLGL_TRACE

    // The layer refuses null user data, though these callbacks need none.
    const zel_tracer_desc_t description{ZEL_STRUCTURE_TYPE_TRACER_DESC, nullptr, stderr};
    zel_tracer_handle_t handle = nullptr;
    CLGL_ZE(zelTracerCreate, &description, &handle);
    Tracer tracer(handle);
    CLGL_ZE(zelTracerSetEpilogues, handle, &after);
    CLGL_ZE(zelTracerSetEnabled, handle, 1);
    return tracer;
}

}  // namespace clgl::ze
