// The two APIs' contexts, as every strategy sees them.
#pragma once

#include <clgl/session.hpp>
#include <future>
#include <vector>

#include "cl_api.hpp"
#include "device_match.hpp"
#include "known_defects.hpp"
#include "shader_copier.hpp"

namespace clgl {

struct Interop {
    explicit Interop(const SessionOptions& options);

    /// Null unless the driver's own sharing is in use, and is known to have this defect.
    [[nodiscard]] const KnownDefect* defect(Defect wanted) const;

    Gl gl;
    ShaderCopier shader_copier{gl};
    DeviceInfo info;  ///< Its `sharing` and `refusal` describe `context`.
    cl::Device device;
    std::future<void> allocator;  ///< `external`'s, which is opening meanwhile.
    cl::Context context;
    cl::CommandQueue queue;
    Observer* observer;

    std::vector<KnownDefect> defects;
    bool is_cpu = false;
    /// CL_MEM_USE_HOST_PTR over a mapped GL buffer works, as far as is known.
    bool wraps_gl_memory = false;
    /// cl_khr_gl_event: acquire and release order themselves against GL.
    bool implicit_sync = false;
    std::uint64_t bytes_copied = 0;
};

/// Runs `work`, and tells the observer, if there is one, how long it took.
void observed(Observer* observer, Observer::Step step, const auto& work) {
    if (observer == nullptr) return work();
    const auto begin = Observer::Clock::now();
    work();
    observer->on_step(step, begin, Observer::Clock::now());
}

/// Asks the device's driver about the GL context.
DeviceInfo describe_device(const Gl& gl, const cl::Device& device);

}  // namespace clgl
