// The table of hooks.
#include "hooks.hpp"

#include <tuple>

#include "commands.hpp"
#include "log.hpp"

namespace clgl::layer {
namespace {

/// For the log.
template <auto Hook>
const char* name_of_hook = nullptr;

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
        *errcode_ret = report(name_of_hook<Hook>, error);
    }
    if constexpr (std::is_pointer_v<Result>) {
        return nullptr;
    } else {
        return code;
    }
}

template <auto Hook, typename Function>
void install(Function& entry, const char* name) {
    name_of_hook<Hook> = name;
    entry = guarded<Hook>;
}

template <auto Entry, CommandKind Kind, typename Result, typename... Args>
void install_command(Result (*&entry)(cl_command_queue, Args...), const char* name) {
    install<enqueue_command<Entry, Kind, Result, Args...>>(entry, name);
}

}  // namespace

const cl_icd_dispatch& hook_table() {
    static const cl_icd_dispatch table = [] {
        cl_icd_dispatch hooks{};
#define CLGL_HOOK(name, count) install<hook::name>(hooks.name, #name);
#define CLGL_COMMAND(name, kind) \
    install_command<&cl_icd_dispatch::name, CommandKind::kind>(hooks.name, #name);
#define CLGL_WRITE(name, count) CLGL_COMMAND(name, write)
#define CLGL_MAP(name, count) CLGL_COMMAND(name, map)
#define CLGL_UNMAP(name, count) CLGL_COMMAND(name, unmap)
#define CLGL_MARKER(name, count) CLGL_COMMAND(name, marker)
#define CLGL_BARRIER(name, count) CLGL_COMMAND(name, barrier)
#define CLGL_OTHER(name, count) CLGL_COMMAND(name, other)
        CLGL_HOOKED_FUNCTIONS(CLGL_HOOK)
        CLGL_WRITE_COMMANDS(CLGL_WRITE)
        CLGL_MAP_COMMANDS(CLGL_MAP)
        CLGL_UNMAP_COMMANDS(CLGL_UNMAP)
        CLGL_MARKER_COMMANDS(CLGL_MARKER)
        CLGL_BARRIER_COMMANDS(CLGL_BARRIER)
        CLGL_OTHER_COMMANDS(CLGL_OTHER)
        return hooks;
    }();
    return table;
}

const char* layer_name() {
    return "clgl: cl_khr_gl_sharing for any driver";
}

}  // namespace clgl::layer
