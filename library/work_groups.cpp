#include "work_groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <clgl/error.hpp>
#include <span>

namespace clgl {
namespace {

std::span<const std::int64_t> sides_of(const Range& range) {
    return std::span(range.sides).first(range.dimensions);
}

std::string range_text(const Range& range) {
    return fmt::format("{}", fmt::join(sides_of(range), "x"));
}

bool has_empty_side(const Range& range) {
    return std::ranges::any_of(sides_of(range), [](std::int64_t side) { return side <= 0; });
}

cl::NDRange nd_range(const Range& range) {
    const auto side = [&](int axis) { return static_cast<std::size_t>(range.sides.at(axis)); };
    switch (range.dimensions) {
        case 0: return cl::NullRange;
        case 1: return {side(0)};
        case 2: return {side(0), side(1)};
        default: return {side(0), side(1), side(2)};
    }
}

}  // namespace

WorkGroups::WorkGroups(const cl::Kernel& kernel, const cl::Device& device)
    : name_(kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()),
      largest_(kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device)),
      longest_sides_(device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>()),
      required_(kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device)) {}

bool WorkGroups::fits(const Range& group) const {
    std::size_t items = 1;
    for (std::size_t axis = 0; const std::int64_t side : sides_of(group)) {
        if (std::cmp_greater(side, longest_sides_.at(axis++))) return false;
        items *= static_cast<std::size_t>(side);
    }
    return items <= largest_;
}

Range WorkGroups::required(std::size_t dimensions) const {
    if (required_[0] == 0) return {};
    Range group(required_[0], required_[1], required_[2]);
    while (group.dimensions > dimensions && sides_of(group).back() == 1) --group.dimensions;
    return group;
}

LaunchSize WorkGroups::covering(const Grid& grid) const {
    Range group = grid.group == Size{} ? Range() : Range(grid.group);
    if (grid.group == Size{} || grid.group == grid.suggested_group) {
        // A kernel that needs many registers may not fit the usual group: give it fewer rows, then shorter
        // ones.
        while (!fits(group)) group.sides.at(group.sides[1] > 1 ? 1 : 0) /= 2;
        if (required_[0] != 0) group = required(2);
    }
    Range items(grid.items);
    for (std::size_t axis = 0; axis < items.dimensions; ++axis) {
        const std::int64_t side = group.sides.at(axis);
        if (side > 0 && !grid.items.empty())
            items.sides.at(axis) = (items.sides.at(axis) + side - 1) / side * side;
    }
    return exactly(items, group);
}

LaunchSize WorkGroups::exactly(const Range& items, Range group) const {
    if (items.dimensions == 0 || has_empty_side(items))
        throw Error(Fault::bad_input,
                    fmt::format("the grid of kernel {} is empty: {}", name_, range_text(items)));
    const Range needed = required(items.dimensions);
    if (group.dimensions == 0) group = needed;
    if (group.dimensions == 0) return {nd_range(items), cl::NullRange};

    const auto refuse = [&](const std::string& reason) {
        throw Error(Fault::bad_input, fmt::format("kernel {} cannot run in work-groups of {}: {}", name_,
                                                  range_text(group), reason));
    };
    if (has_empty_side(group)) refuse("they are empty");
    if (group.dimensions != items.dimensions)
        refuse(fmt::format("its {} work-items have another number of dimensions", range_text(items)));
    if (needed.dimensions != 0 && !std::ranges::equal(sides_of(needed), sides_of(group)))
        refuse("its reqd_work_group_size is " + range_text(needed));
    if (!fits(group)) {
        refuse(fmt::format("on this device they hold at most {} work-items, within {}", largest_,
                           fmt::join(longest_sides_, "x")));
    }
    for (std::size_t axis = 0; axis < items.dimensions; ++axis) {
        if (items.sides.at(axis) % group.sides.at(axis) != 0)
            refuse(fmt::format("{} work-items are not a whole number of them", range_text(items)));
    }
    return {nd_range(items), nd_range(group)};
}

}  // namespace clgl
