// What the fault layer imitates. CLGL_FAULT is a list of faults, separated by commas, and at most one stack.
#pragma once

#include <CL/cl.h>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clgl::fault {

/// The names are listed in profile.cpp.
class Faults {
public:
    Faults(const char* names = "") { add(names); }
    /// Names separated by spaces. An unknown one, here or in `has`, ends the process.
    void add(const std::string& names);
    [[nodiscard]] bool has(std::string_view name) const;

private:
    std::set<std::string, std::less<>> names_;
};

struct Driver {
    const char* platform;
    const char* version;
    cl_uint vendor_id;
    const char* gl_vendor;
    const char* faults;
};

struct Gpu {
    /// Both CL_DEVICE_NAME and GL_RENDERER.
    const char* name;
    Driver driver;
    Faults faults;
};

struct Profile {
    /// Of every device.
    Faults faults;
    /// Of a stack, in OpenCL's order. The last one drives the screen, and is EGL's first.
    std::vector<Gpu> gpus;
};

const Profile& profile();

/// A GPU's UUID, in both APIs, is 16 of this byte.
inline unsigned char uuid_byte(const Gpu& gpu) {
    return static_cast<unsigned char>(0xA0 + (&gpu - profile().gpus.data()));
}

}  // namespace clgl::fault
