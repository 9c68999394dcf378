// Gives the hooks the OpenCL calls of a program that is linked with the layer. Windows binds each import to a
// named DLL, so link order cannot do that. The imports of the program and of clgl's library are redirected.
#include <bit>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "device_match.hpp"
#include "entry_points.hpp"
#include "hooks.hpp"
#include "sharing_layer_ext.hpp"
#include "wine_callbacks.hpp"

// After our headers, because Windows defines macros with ordinary names.
#include <windows.h>

namespace clgl::layer {
namespace {

constexpr const char* loader_file = "OpenCL.dll";

template <typename Function>
void look_up(Function& entry, const char* name) {
    entry = std::bit_cast<Function>(GetProcAddress(LoadLibraryA(loader_file), name));
}

/// The loader does not export this one, and each platform has its own.
cl_int CL_API_CALL ask_platform(const cl_context_properties* properties, cl_gl_context_info name, size_t size,
                                void* value, size_t* size_ret) {
    cl_platform_id platform = nullptr;
    for (const auto* pair = properties; pair != nullptr && pair[0] != 0; pair += 2) {
        if (pair[0] == CL_CONTEXT_PLATFORM) platform = std::bit_cast<cl_platform_id>(pair[1]);
    }
    const auto query = reinterpret_cast<decltype(&ask_platform)>(
        driver.clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR"));
    return query != nullptr ? query(properties, name, size, value, size_ret) : CL_INVALID_OPERATION;
}

/// The same, for cl_khr_gl_event.
cl_event CL_API_CALL event_from_platform(cl_context context, cl_GLsync sync, cl_int* errcode_ret) {
    for (cl_device_id device : devices_in(context)) {
        void* function = driver.clGetExtensionFunctionAddressForPlatform(platform_of(device),
                                                                         "clCreateEventFromGLsyncKHR");
        if (function != nullptr)
            return reinterpret_cast<decltype(&event_from_platform)>(function)(context, sync, errcode_ret);
    }
    refuse(CL_INVALID_CONTEXT, "the driver has no clCreateEventFromGLsyncKHR");
}

cl_int CL_API_CALL no_platforms(cl_uint /*capacity*/, cl_platform_id* /*platforms*/, cl_uint* count) {
    if (count != nullptr) *count = 0;
    return CL_PLATFORM_NOT_FOUND_KHR;
}

/// A driver's own way to list its platforms, which gives the same handles as the loader does.
decltype(&no_platforms) platforms_of(const char* library) {
    HMODULE module = LoadLibraryA(library);
    if (module == LoadLibraryA(loader_file)) return driver.clGetPlatformIDs;
    const auto find = std::bit_cast<void*(CL_API_CALL*)(const char*)>(
        GetProcAddress(module, "clGetExtensionFunctionAddress"));
    void* list = find != nullptr ? find("clIcdGetPlatformIDsKHR") : nullptr;
    return list != nullptr ? reinterpret_cast<decltype(&no_platforms)>(list) : no_platforms;
}

/// The hooks; or the loader, where that applies them itself.
const cl_icd_dispatch& target_table() {
    static const cl_icd_dispatch chosen = [] {
        cl_icd_dispatch loader{};
#define CLGL_LOOK_UP(name, count) look_up(loader.name, #name);
        CLGL_OVERRIDDEN_FUNCTIONS(CLGL_LOOK_UP)
        CLGL_CALLED_FUNCTIONS(CLGL_LOOK_UP)
        cl_uint count = 0;
        loader.clGetPlatformIDs(0, nullptr, &count);  // Its first call makes a loader read OPENCL_LAYERS.
        if (loaded_as_layer()) return loader;
        driver = loader;
        driver.clGetGLContextInfoKHR = ask_platform;
        driver.clCreateEventFromGLsyncKHR = event_from_platform;
        if (const char* only = std::getenv(only_driver_variable))
            driver.clGetPlatformIDs = platforms_of(only);
        supply_callbacks(driver);
        return hook_table();
    }();
    return chosen;
}

/// Puts off the choice until the first call, because OpenCL must not start while DLLs are being loaded.
template <auto Entry, typename Result, typename... Args>
Result CL_API_CALL call_target(Args... args) {
    return (target_table().*Entry)(args...);
}

template <auto Entry>
ULONG_PTR forwarder() {
    const std::remove_cvref_t<decltype(cl_icd_dispatch{}.*Entry)> function = call_target<Entry>;
    return reinterpret_cast<ULONG_PTR>(function);
}

/// 0 for a function that the layer leaves alone.
ULONG_PTR replacement(std::string_view wanted) {
#define CLGL_MATCH_IMPORT(name, count) \
    if (wanted == #name) return forwarder<&cl_icd_dispatch::name>();
    CLGL_OVERRIDDEN_FUNCTIONS(CLGL_MATCH_IMPORT)
    return 0;
}

void redirect_imports(HMODULE module) {
    if (module == nullptr) return;
    char* const base = reinterpret_cast<char*>(module);
    const auto* headers =
        reinterpret_cast<IMAGE_NT_HEADERS*>(base + reinterpret_cast<IMAGE_DOS_HEADER*>(base)->e_lfanew);
    const DWORD directory =
        headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (auto* dll = reinterpret_cast<IMAGE_IMPORT_DESCRIPTOR*>(base + directory); dll->Name != 0; ++dll) {
        if (_stricmp(base + dll->Name, loader_file) != 0) continue;
        // Two parallel lists: the names that are imported, and the addresses that the code calls through.
        const auto* names = reinterpret_cast<ULONG_PTR*>(base + dll->OriginalFirstThunk);
        auto* addresses = reinterpret_cast<ULONG_PTR*>(base + dll->FirstThunk);
        for (; *names != 0; ++names, ++addresses) {
            if (IMAGE_SNAP_BY_ORDINAL(*names)) continue;
            const ULONG_PTR ours = replacement(base + *names + offsetof(IMAGE_IMPORT_BY_NAME, Name));
            DWORD protection = 0;
            if (ours == 0 || !VirtualProtect(addresses, sizeof ours, PAGE_READWRITE, &protection)) continue;
            *addresses = ours;
            VirtualProtect(addresses, sizeof ours, protection, &protection);
        }
    }
}

[[maybe_unused]] const bool redirected = [] {
    redirect_imports(GetModuleHandleA(nullptr));
    redirect_imports(GetModuleHandleA(CLGL_LIBRARY_FILE));
    return true;
}();

}  // namespace
}  // namespace clgl::layer
