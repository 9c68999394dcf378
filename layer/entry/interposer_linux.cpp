// The same hooks as exported functions, for loaders that have no layers. Linked ahead of
// libOpenCL, these receive the program's calls.
#include <dlfcn.h>
#include <link.h>

#include "exported_function.hpp"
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
            if (!is_loader_file(library->dlpi_name)) return 0;
            *static_cast<std::string*>(found) = library->dlpi_name;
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
    const void* object = nullptr;
    if constexpr (std::is_same_v<First, const cl_context_properties*>) {
        for (First pair = first; pair != nullptr && pair[0] != 0; pair += 2) {
            if (pair[0] == CL_CONTEXT_PLATFORM) std::memcpy(&object, &pair[1], sizeof(object));
        }
    } else if constexpr (std::is_pointer_v<First>) {
        object = first;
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
    CLGL_OVERRIDDEN_FUNCTIONS(CLGL_STAND_IN)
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

}  // namespace

#define CLGL_TARGET(name) exported_table().name
CLGL_OVERRIDDEN_FUNCTIONS(CLGL_EXPORT)

}  // namespace clgl::layer
