// Kernels that are written once and run on every strategy and device.
#pragma once

#include <array>
#include <clgl/argument.hpp>
#include <clgl/shared.hpp>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>

namespace clgl {

struct BuildOptions {
    /// The kernels are written on floatN and its kin, so that on a CPU one work-item can do 16 pixels.
    /// A source that uses this_pixel, put_pixel or get_pixel does one all the same.
    bool wide = false;
    /// Fixes what OutPicture and InPicture are, for memory of your own. By default they follow the
    /// session's strategy.
    std::optional<Storage> storage{};
    /// For clBuildProgram.
    std::string compiler_options{};
    /// What the compiler's messages call the source, such as the name of its file.
    std::string name = "source";
    /// On PoCL, kernels that do one pixel are vectorised with Clang and LLVM, where those are installed.
    bool vectorise = true;
};

/// A 2D range of work-items. `items` is rounded up to whole groups. With no `group`, the driver chooses.
struct Grid {
    Size items{};
    Size group{};
    /// Set by Program::over. For as long as `group` equals it, a kernel gets another group if it needs one.
    Size suggested_group{};
};

/// Work-items along one to three dimensions, such as {64, 64, 64}; or none.
struct Range {
    Range() = default;
    Range(Size size) : Range(size.width, size.height) {}
    template <typename... Integers,
              typename = std::enable_if_t<sizeof...(Integers) <= 3 && (std::is_integral_v<Integers> && ...)>>
    Range(Integers... lengths)
        : sides{static_cast<std::int64_t>(lengths)...}, dimensions(sizeof...(Integers)) {}

    std::array<std::int64_t, 3> sides{};
    std::size_t dimensions = 0;
};

/// OpenCL C with clgl/pixels.h in front of it, which defines OutPicture, put_pixel and the rest.
/// Numbers are converted to the types of the kernel's parameters. An argument that does not suit its
/// parameter, or a work-group that the kernel cannot have, throws Fault::bad_input.
class CLGL_API Program {
public:
    /// A mistake in the source throws Fault::bad_input, with the compiler's log as the message.
    /// Where `options.storage` is given, another thread may run this, so that the frames go on.
    Program(Session& session, std::string source, BuildOptions options = {});
    Program(Program&&) noexcept;
    Program& operator=(Program&&) noexcept;
    ~Program();

    /// Runs `kernel void name(OutPicture out, int2 size, ...)` on every pixel of `picture`.
    template <typename... Values>
    void paint(const char* name, const Acquired& picture, const Values&... values) {
        paint_with(name, picture, {picture, picture.size(), values...});
    }

    /// Enqueues a kernel on the session's queue.
    void run(const char* name, const Grid& grid, std::initializer_list<Argument> arguments);
    /// The same on exactly these work-items, which must be whole groups. With `{}` for the group, the
    /// driver chooses.
    void run(const char* name, const Range& items, const Range& group,
             std::initializer_list<Argument> arguments);

    /// For OpenCL calls of your own. The program keeps it. Its pictures are those of the current strategy.
    [[nodiscard]] cl_kernel kernel(const char* name);

    /// The grid that covers so many pixels, with groups that suit the device.
    [[nodiscard]] Grid over(Size pixels) const;
    /// The LANES that the source was built with.
    [[nodiscard]] int lanes() const;
    /// The compiler's warnings, and a line for each kernel that could not be vectorised, with the reason.
    [[nodiscard]] std::string warnings() const;

private:
    struct State;
    [[nodiscard]] State& state() const;
    void paint_with(const char* name, const Acquired& picture, std::initializer_list<Argument> arguments);

    std::unique_ptr<State> state_;
};

}  // namespace clgl
