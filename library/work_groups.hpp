// Turns a caller's grid or ranges into the global and local sizes of one launch.
#pragma once

#include <algorithm>
#include <clgl/program.hpp>
#include <string>

#include "cl_api.hpp"

namespace clgl {

struct LaunchSize {
    cl::NDRange global;
    /// cl::NullRange leaves it to the driver.
    cl::NDRange local;
};

/// The work-groups that one kernel can have on one device.
class WorkGroups {
public:
    WorkGroups(const cl::Kernel& kernel, const cl::Device& device);

    /// Allows no more work-items than this in a group.
    void limit_to(std::size_t items) { largest_ = std::min(largest_, items); }

    // Both throw Fault::bad_input for a group that the caller chose and the kernel cannot have.
    /// Rounded up to whole groups.
    [[nodiscard]] LaunchSize covering(const Grid& grid) const;
    [[nodiscard]] LaunchSize exactly(const Range& items, Range group) const;

private:
    [[nodiscard]] bool fits(const Range& group) const;
    /// What reqd_work_group_size says, in at least so many dimensions; or no range.
    [[nodiscard]] Range required(std::size_t dimensions) const;

    std::string name_;
    std::size_t largest_;
    std::vector<std::size_t> longest_sides_;
    std::array<std::size_t, 3> required_;
};

}  // namespace clgl
