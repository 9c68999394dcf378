#include "backends.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <clgl/error.hpp>
#include <fstream>
#include <sstream>

namespace clgl::bringup {
namespace {

std::filesystem::path installed(const std::string& name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib/clgl" / name;
}

/// Empty if there is no such file.
std::string contents(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

const char* packages_for(const std::string& api) {
    if (api == "host") return "clang-15, libboost-context-dev and libtbb-dev";
    if (api == "level-zero") return "libze-dev, clang-15, llvm-spirv-15 and spirv-tools";
    return "ocl-icd-opencl-dev";
}

}  // namespace

const hal::Backend& backend_from_file(const std::filesystem::path& file) {
    // A bare name would be searched for on the library path. The library is never closed, because
    // drivers leave threads behind that run its code.
    void* library = dlopen(std::filesystem::absolute(file).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) throw Error(Fault::bad_input, fmt::format("cannot load {}", dlerror()));
    const auto entry = reinterpret_cast<decltype(&clgl_hal_v1)>(dlsym(library, "clgl_hal_v1"));
    const hal::Backend* backend = entry != nullptr ? entry() : nullptr;
    if (backend == nullptr || backend->open == nullptr) {
        throw Error(Fault::bad_input,
                    fmt::format("{} is not a back end: it must define clgl_hal_v1() from <clgl/hal.hpp>",
                                file.string()));
    }
    return *backend;
}

const hal::Backend& backend_for_api(const std::string& api) {
    try {
        return backend_from_file(installed("hal-" + api + ".so"));
    } catch (const Error& error) {
        throw Error(Fault::unsupported,
                    fmt::format("the {} back end is not available. Install Debian's {}, then configure and "
                                "build again\n  ({})",
                                api, packages_for(api), error.what()));
    }
}

hal::Program ladder_program() {
    const std::filesystem::path library = installed("ladder.so");
    hal::Program program{contents(installed("ladder.cl")), contents(installed("ladder.spv")),
                         std::filesystem::exists(library) ? library : ""};
    if (program.source.empty()) throw Error(Fault::failed, "cannot read " + installed("ladder.cl").string());
    return program;
}

std::vector<hal::DeviceInfo> list_level_zero_devices() {
    try {
        return backend_for_api("level-zero").list();
    } catch (const Error&) {
        return {};  // `clgl check --api level-zero` gives the reason.
    }
}

}  // namespace clgl::bringup
