// Kernels that are written once and run on every strategy and device.
#pragma once

#include <clgl/shared.hpp>
#include <initializer_list>
#include <optional>
#include <string>
#include <type_traits>

namespace clgl {

struct BuildOptions {
    /// The kernels are written on floatN and its kin, so that on a CPU one work-item can do 16 pixels.
    bool wide = false;
    /// Fixes what OutPicture and InPicture are, for memory of your own. By default they follow the
    /// session's strategy.
    std::optional<Storage> storage;
    /// For clBuildProgram.
    std::string compiler_options;
};

/// A kernel argument: an Acquired, a cl_mem, or a value with the layout of the kernel's parameter.
class Argument {
public:
    // Implicit, so that a call lists its arguments as the kernel does.
    template <typename Value, typename = std::enable_if_t<std::is_trivially_copyable_v<Value>>>
    Argument(const Value& value)
        : value_(&value), size_(sizeof(Value)) {}  // NOLINT(bugprone-sizeof-expression)
    Argument(const Acquired& object) : memory_(object.memory()), size_(sizeof(void*)) {}

    [[nodiscard]] const void* data() const { return value_ != nullptr ? value_ : &memory_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    const void* value_ = nullptr;
    cl_mem memory_ = nullptr;
    std::size_t size_;
};

/// A 2D range of work-items. `items` is rounded up to whole groups.
struct Grid {
    Size items;
    Size group;
};

/// OpenCL C with clgl/pixels.h in front of it, which defines OutPicture, put_pixel and the rest.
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
        run(name, over(picture.size()), {picture, picture.size(), values...});
    }

    /// Enqueues any kernel on the session's queue.
    void run(const char* name, const Grid& grid, std::initializer_list<Argument> arguments);

    /// The grid that covers so many pixels, with groups that suit the device.
    [[nodiscard]] Grid over(Size pixels) const;
    /// The LANES that the source was built with.
    [[nodiscard]] int lanes() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clgl
