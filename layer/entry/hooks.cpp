// The table of hooks.
#include "hooks.hpp"

#include <tuple>

#include "log.hpp"
#include "shared_object.hpp"

namespace clgl::layer {
namespace {

/// Turns a hook's exception into the return value, or into the `errcode_ret` that ends its parameters.
template <auto Hook, typename Result, typename... Args>
Result guarded(Args... args) {
    cl_int code = CL_SUCCESS;
    cl_int* errcode_ret = &code;
    const auto last = std::get<sizeof...(Args) - 1>(std::tuple(args...));
    if constexpr (std::is_same_v<decltype(last), cl_int* const>) {
        if (last != nullptr) errcode_ret = last;
    }
    try {
        *errcode_ret = CL_SUCCESS;
        return Hook(args...);
    } catch (const std::exception& error) {
        *errcode_ret = report(error);
    }
    if constexpr (std::is_pointer_v<Result>) {
        return nullptr;
    } else {
        return code;
    }
}

template <auto Entry, typename Result, typename... Args>
Result noting_write(Args... args) {
    cl_mem destination = nullptr;
    const auto look_at = [&]<typename Arg>(Arg arg) {
        if constexpr (std::is_same_v<Arg, cl_mem>) destination = arg;
    };
    (look_at(args), ...);
    bool writes = true;
    if constexpr (std::is_pointer_v<Result>) writes = std::get<3>(std::tuple(args...)) != CL_MAP_READ;
    if (writes) note_host_write(destination);
    return (driver.*Entry)(args...);
}

}  // namespace

const cl_icd_dispatch& hook_table() {
    static const cl_icd_dispatch table = [] {
        cl_icd_dispatch hooks{};
#define CLGL_HOOK(name, count) hooks.name = guarded<hook::name>;
#define CLGL_WATCH(name, count) hooks.name = noting_write<&cl_icd_dispatch::name>;
        CLGL_HOOKED_FUNCTIONS(CLGL_HOOK)
        CLGL_WRITING_FUNCTIONS(CLGL_WATCH)
        return hooks;
    }();
    return table;
}

const char* layer_name() {
    return "clgl: cl_khr_gl_sharing for any driver";
}

}  // namespace clgl::layer
