// The same hooks as exported functions, for loaders that have no layers. Linked or preloaded ahead of
// libOpenCL, these receive the program's calls.
#include <dlfcn.h>
#include <link.h>

#include <string_view>
#include <tuple>

#include "hooks.hpp"

namespace clgl::layer {
namespace {

/// Where to look up the loader's functions.
void* find_loader() {
    if (dlsym(RTLD_NEXT, "clGetPlatformIDs") != nullptr) return RTLD_NEXT;
    // The program opened its loader privately, perhaps a renamed copy, as Python packages do.
    std::string path = "libOpenCL.so.1";
    dl_iterate_phdr(
        [](dl_phdr_info* library, size_t, void* found) {
            const std::string_view name = library->dlpi_name;
            if (!name.substr(name.rfind('/') + 1).starts_with("libOpenCL")) return 0;
            *static_cast<std::string*>(found) = name;
            return 1;
        },
        &path);
    void* loader = dlopen(path.c_str(), RTLD_LAZY);
    return loader != nullptr ? loader : RTLD_NEXT;
}

/// Stands in for a function that the loader does not export. Every object of an installable driver
/// starts with a pointer to that driver's table.
template <auto Entry, typename Result, typename First, typename... Rest>
Result through_object(First first, Rest... rest) {
    const void* object = first;
    if constexpr (std::is_same_v<First, const cl_context_properties*>) {
        object = nullptr;
        for (First pair = first; pair != nullptr && pair[0] != 0; pair += 2) {
            if (pair[0] == CL_CONTEXT_PLATFORM) std::memcpy(&object, &pair[1], sizeof(object));
        }
    }
    if (object != nullptr)
        return ((*static_cast<const cl_icd_dispatch* const*>(object))->*Entry)(first, rest...);
    if constexpr (std::is_pointer_v<Result>) {
        return nullptr;
    } else {
        return CL_INVALID_VALUE;
    }
}

cl_icd_dispatch loader_functions() {
    void* loader = find_loader();
    cl_icd_dispatch table{};
#define CLGL_LOOK_UP(name, count) table.name = reinterpret_cast<decltype(table.name)>(dlsym(loader, #name));
#define CLGL_STAND_IN(name, count) \
    if (table.name == nullptr) table.name = through_object<&cl_icd_dispatch::name>;
    CLGL_OVERRIDDEN_FUNCTIONS(CLGL_LOOK_UP)
    CLGL_CALLED_FUNCTIONS(CLGL_LOOK_UP)
    CLGL_SHARING_FUNCTIONS(CLGL_STAND_IN)
    return table;
}

/// The hooks; or the loader, where that applies them itself.
const cl_icd_dispatch& exported_table() {
    static const cl_icd_dispatch loader = loader_functions();
    thread_local bool starting = false;  // A loader may call its own exports while it starts.
    if (starting) return loader;
    static const cl_icd_dispatch* const chosen = [] {
        starting = true;
        cl_uint count = 0;
        loader.clGetPlatformIDs(0, nullptr, &count);  // Its first call makes a loader read OPENCL_LAYERS.
        starting = false;
        if (loaded_as_layer()) return &loader;
        driver = loader;
        return &hook_table();
    }();
    return *chosen;
}

template <typename Function>
struct Signature;

template <typename Returned, typename... Args>
struct Signature<Returned (*)(Args...)> {
    using Result = Returned;
    template <size_t Index>
    using Parameter = std::tuple_element_t<Index, std::tuple<Args...>>;
};

}  // namespace

// CLGL_LIST_n(M, f) is M(f, 0), M(f, 1), ... M(f, n - 1).
#define CLGL_LIST_1(M, f) M(f, 0)
#define CLGL_LIST_2(M, f) CLGL_LIST_1(M, f), M(f, 1)
#define CLGL_LIST_3(M, f) CLGL_LIST_2(M, f), M(f, 2)
#define CLGL_LIST_4(M, f) CLGL_LIST_3(M, f), M(f, 3)
#define CLGL_LIST_5(M, f) CLGL_LIST_4(M, f), M(f, 4)
#define CLGL_LIST_6(M, f) CLGL_LIST_5(M, f), M(f, 5)
#define CLGL_LIST_8(M, f) CLGL_LIST_6(M, f), M(f, 6), M(f, 7)
#define CLGL_LIST_9(M, f) CLGL_LIST_8(M, f), M(f, 8)
#define CLGL_LIST_10(M, f) CLGL_LIST_9(M, f), M(f, 9)
#define CLGL_LIST_11(M, f) CLGL_LIST_10(M, f), M(f, 10)
#define CLGL_LIST_12(M, f) CLGL_LIST_11(M, f), M(f, 11)
#define CLGL_LIST_13(M, f) CLGL_LIST_12(M, f), M(f, 12)
#define CLGL_LIST_14(M, f) CLGL_LIST_13(M, f), M(f, 13)
#define CLGL_SIGNATURE(name) Signature<decltype(cl_icd_dispatch::name)>
#define CLGL_PARAMETER(name, index) CLGL_SIGNATURE(name)::Parameter<index> argument##index
#define CLGL_ARGUMENT(name, index) argument##index
// The assembler name makes `export_clFinish` the symbol `clFinish`, whatever Khronos's headers declare.
#define CLGL_EXPORT(name, count)                                                          \
    extern "C" CLGL_API CLGL_SIGNATURE(name)::Result export_##name(                       \
        CLGL_LIST_##count(CLGL_PARAMETER, name)) __asm__(#name);                          \
    CLGL_SIGNATURE(name)::Result export_##name(CLGL_LIST_##count(CLGL_PARAMETER, name)) { \
        return exported_table().name(CLGL_LIST_##count(CLGL_ARGUMENT, name));             \
    }
CLGL_OVERRIDDEN_FUNCTIONS(CLGL_EXPORT)

}  // namespace clgl::layer
