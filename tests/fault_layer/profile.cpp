#include "profile.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <sstream>

namespace clgl::fault {
namespace {

constexpr std::array known_faults{
    "none",
    // What is listed.
    "no-sharing",   // There is no sharing extension, and the sharing functions crash.
    "no-gl-event",  // There is no cl_khr_gl_event, and none of its implicit waits.
    "no-uuid",      // There is no cl_khr_device_uuid.
    "gpu",          // Each device calls itself a GPU.
    // Contexts.
    "refuse-sharing",       // A context with GL properties is refused, whatever the query says.
    "refuse-glx",           // Likewise, only for GLX.
    "egl-only",             // The query refuses a GLX context.
    "offers-nothing",       // The query succeeds, and names no device.
    "claims-first-device",  // The query names the first device for any GL of the vendor, and needs GL
                            // current.
    // Shared objects.
    "no-textures",            // Textures cannot be shared.
    "no-buffers",             // Buffers cannot be shared.
    "only-2d",                // No other texture target can.
    "only-bound-rgba",        // A texture must be bound, and of one of four formats.
    "out-of-memory",          // Shared objects above 1 MiB cannot be created.
    "buffers-crash",          // In clCreateFromGLBuffer.
    "needs-mesa-flush",       // clCreateFromGL* crashes unless Mesa has eglGLInteropFlushObjectsMESA.
    "old-mesa",               // Mesa lacks that function.
    "crash", "exit", "hang",  // clCreateFromGL* does that.
    // Acquire and release.
    "error-9999",       // Acquire returns -9999.
    "no-wait-for-gl",   // cl_khr_gl_event is listed, but an acquire does not wait.
    "no-fence-events",  // It is listed, but clCreateEventFromGLsyncKHR gives nothing.
    "scramble",         // What OpenCL writes to a shared object arrives wrong in GL.
    "wrong-pitch",      // Likewise below a texture's first row of tiles, where GL pads its rows further.
    "wrong-tiling",     // Likewise in textures above 1 MiB.
    // Memory and time.
    "discrete",      // A GPU with memory of its own: the host sees nothing but what a map brings.
    "padded-pitch",  // Mapped images have padded rows.
    "no-pinning",    // CL_MEM_USE_HOST_PTR fails over a mapped GL buffer.
    "late-pinning",  // Likewise, but only when the CL buffer is mapped.
    "slow",          // Kernels and transfers start late.
};

// Intel's driver: intel/compute-runtime, opencl/source/sharings/gl/, at these tags.
constexpr Driver neo_22_43{"Intel(R) OpenCL HD Graphics", "22.43.24595", 0x8086, "Intel",
                           "no-pinning padded-pitch no-sharing"};
constexpr Driver neo_23_43{"Intel(R) OpenCL Graphics", "23.43.027642", 0x8086, "Intel",
                           "no-pinning padded-pitch claims-first-device refuse-glx only-2d only-bound-rgba "
                           "buffers-crash no-wait-for-gl no-fence-events"};
constexpr Driver neo_current{"Intel(R) OpenCL Graphics", "26.31.39395", 0x8086, "Intel",
                             "no-pinning padded-pitch claims-first-device only-2d needs-mesa-flush "
                             "no-fence-events"};
// AMD's: ROCm/clr, opencl/amdocl/cl_gl.cpp and rocclr/device/rocm/. Version 6.1 looks for Mesa's
// interop functions in the global scope, where libglvnd does not put them.
constexpr Driver rocm_6_1{"AMD Accelerated Parallel Processing", "3614.0 (HSA1.1,LC)", 0x1002, "AMD",
                          "no-pinning padded-pitch no-gl-event no-uuid offers-nothing refuse-sharing"};
constexpr Driver rocm_current{"AMD Accelerated Parallel Processing", "3649.0 (HSA1.1,LC)", 0x1002, "AMD",
                              "no-pinning padded-pitch no-gl-event no-uuid"};
constexpr Driver nvidia{"NVIDIA CUDA", "580.178", 0x10DE, "NVIDIA Corporation", ""};

const std::map<std::string, std::vector<Gpu>>& stacks() {
    constexpr const char* iris = "Intel(R) Iris(R) Xe Graphics";
    constexpr const char* radeon = "AMD Radeon RX 7800 XT";
    static const std::map<std::string, std::vector<Gpu>> all{
        {"neo-22.43", {{iris, neo_22_43, "old-mesa"}}},
        {"neo-23.43", {{iris, neo_23_43}}},
        {"neo-current", {{iris, neo_current}}},
        {"rocm-6.1", {{radeon, rocm_6_1, "discrete"}}},
        {"rocm-current", {{radeon, rocm_current, "discrete"}}},
        {"two-intel-gpus",
         {{"Intel(R) Arc(TM) A770 Graphics", neo_current, "discrete"}, {iris, neo_current}}},
        {"hybrid-laptop", {{"NVIDIA GeForce RTX 4060", nvidia, "discrete"}, {iris, neo_current}}},
    };
    return all;
}

void require_known(std::string_view name) {
    if (std::ranges::count(known_faults, name) > 0) return;
    std::fprintf(stderr, "%s is not a known fault\n", std::string(name).c_str());
    std::abort();
}

Profile read_profile() {
    const char* variable = std::getenv("CLGL_FAULT");
    std::istringstream list(variable != nullptr ? variable : "");
    Profile chosen;
    std::string faults;
    for (std::string name; std::getline(list, name, ',');) {
        if (stacks().contains(name)) {
            chosen.gpus = stacks().at(name);
        } else {
            faults += name + ' ';
        }
    }
    chosen.faults.add(faults);
    for (Gpu& gpu : chosen.gpus) gpu.faults.add(faults + "gpu " + gpu.driver.faults);
    return chosen;
}

}  // namespace

void Faults::add(const std::string& names) {
    std::istringstream list(names);
    for (std::string name; list >> name; names_.insert(name)) require_known(name);
}

bool Faults::has(std::string_view name) const {
    require_known(name);
    return names_.contains(name);
}

const Profile& profile() {
    static const Profile& chosen = *new Profile(read_profile());  // Drivers are still called during exit.
    return chosen;
}

}  // namespace clgl::fault
