// What `clgl exec` preloads. It opens the layer at the first OpenCL call, so a program that makes none
// gets no X11, GL or C++ library that it did not ask for. For the same reason it uses only the C library.
#include <dlfcn.h>

#include <array>
#include <atomic>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "exported_function.hpp"

namespace clgl::layer {
namespace {

constexpr const char* layer_file = "libclgl_layer.so";

using LookUp = void* (*)(void*, const char*);

LookUp real_dlsym() {
    static std::atomic<void*> found = nullptr;
    if (found == nullptr) found = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    return reinterpret_cast<LookUp>(found.load());
}

const char* file_of(const void* address) {
    Dl_info info{};
    return dladdr(address, &info) != 0 ? info.dli_fname : "";
}

void* layer_function(const char* name) {
    const char* self = file_of(layer_file);
    std::array<char, PATH_MAX> path{};
    std::snprintf(path.data(), path.size(), "%.*s%s", static_cast<int>(basename(self) - self), self,
                  layer_file);
    void* layer = dlopen(path.data(), RTLD_LAZY);
    if (layer == nullptr) {
        std::fprintf(stderr, "clgl exec: the layer cannot be loaded: %s\n", dlerror());
        std::_Exit(3);
    }
    return real_dlsym()(layer, name);
}

template <auto Entry>
auto target(const char* name) {
    static std::atomic<void*> found = nullptr;
    if (found == nullptr) found = layer_function(name);
    return reinterpret_cast<std::remove_cvref_t<decltype(cl_icd_dispatch{}.*Entry)>>(found.load());
}

}  // namespace

#define CLGL_TARGET(name) target<&cl_icd_dispatch::name>(#name)
CLGL_OVERRIDDEN_FUNCTIONS(CLGL_EXPORT)

namespace {

/// Our function of this name, if a program is asking a loader for it. Otherwise null.
[[gnu::noinline]] void* replacement(void* handle, const char* wanted, const void* caller) {
    if (handle == RTLD_DEFAULT || handle == RTLD_NEXT) return nullptr;
    void* ours = nullptr;
#define CLGL_MATCH(name, count) {#name, reinterpret_cast<void*>(export_##name)},
    const std::initializer_list<std::pair<const char*, void*>> functions{
        CLGL_OVERRIDDEN_FUNCTIONS(CLGL_MATCH)};
    for (const auto& [name, function] : functions) {
        if (std::strcmp(name, wanted) == 0) ours = function;
    }
    if (ours == nullptr) return nullptr;
    const char* asker = file_of(caller);
    if (is_loader_file(asker) || std::strcmp(basename(asker), layer_file) == 0) return nullptr;
    void* theirs = real_dlsym()(handle, wanted);
    return is_loader_file(file_of(theirs != nullptr ? theirs : real_dlsym()(handle, "clGetPlatformIDs")))
               ? ours
               : nullptr;
}

}  // namespace
}  // namespace clgl::layer

/// Language bindings open the loader themselves, and their look-ups pass preloaded libraries by.
extern "C" CLGL_API void* dlsym(void* handle, const char* name) noexcept {
    if (void* ours = clgl::layer::replacement(handle, name, __builtin_return_address(0))) return ours;
    // This must be a tail call, because RTLD_NEXT depends on who is calling.
    return clgl::layer::real_dlsym()(handle, name);
}
