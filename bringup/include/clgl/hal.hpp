// The hardware abstraction layer (HAL): all that `clgl check` needs from a device.
// A back end is a shared object that implements Device and defines clgl_hal_v1().
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace clgl::hal {

/// From the command line. An empty `platform` or `device` leaves the choice to the back end.
struct Options {
    std::string platform;
    std::string device;
    bool validate = false;
    bool trace = false;
};

struct DeviceInfo {
    std::string driver;
    std::string name;
    std::string type;  ///< "cpu", "gpu", "accelerator" or "other".
    std::size_t max_buffer_bytes = 0;
    std::size_t max_group_size = 0;  ///< Work-items in one work-group.
    std::size_t local_bytes = 0;     ///< Local memory of one work-group.
};

/// Device memory. Only the back end knows what the handle means.
struct Buffer {
    void* handle = nullptr;
};

/// The same kernels in each form that was built; the others are empty. A back end takes one.
struct Program {
    std::string source;        ///< OpenCL C 1.2.
    std::string spirv;         ///< A SPIR-V module for 64-bit devices.
    std::string host_library;  ///< The path of a shared object for this CPU.
};

/// An ND-range. Unused dimensions are 1.
struct Range {
    std::array<std::size_t, 3> groups{1, 1, 1};      ///< How many work-groups.
    std::array<std::size_t, 3> group_size{1, 1, 1};  ///< How many work-items in each.
};

struct Argument {
    enum class Kind { buffer, scalar, local };
    Kind kind;
    std::size_t bytes;  ///< Of `value`, or of the local memory that each work-group gets.
    const void* value;  ///< Points to the buffer's handle or to the scalar; null for local memory.
};

/// Commands take effect in the order of the calls, at the latest in wait(). No pointer to host memory
/// is kept after a call returns. Offsets are in bytes. Report a failure by throwing any std::exception.
class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    [[nodiscard]] virtual DeviceInfo info() const = 0;

    virtual Buffer allocate(std::size_t bytes) = 0;
    /// Earlier commands may still be using the buffer.
    virtual void free(Buffer buffer) noexcept = 0;
    virtual void write(Buffer to, std::size_t offset, std::span<const std::byte> from) = 0;
    /// Returns once the bytes have arrived.
    virtual void read(Buffer from, std::size_t offset, std::span<std::byte> to) = 0;
    virtual void copy(Buffer from, std::size_t from_offset, Buffer to, std::size_t to_offset,
                      std::size_t bytes) = 0;
    /// `offset` and `bytes` are multiples of 4.
    virtual void fill(Buffer to, std::size_t offset, std::size_t bytes, std::uint32_t pattern) = 0;

    /// Called once, before any launch.
    virtual void load(const Program& program) = 0;
    virtual void launch(const std::string& kernel, const Range& range,
                        std::span<const Argument> arguments) = 0;
    virtual void wait() = 0;
};

struct Backend {
    /// Where there is no driver, throws clgl::Error with Fault::unsupported, saying what to install.
    std::unique_ptr<Device> (*open)(const Options& options) = nullptr;
    /// Optional: the devices that `open` chooses from.
    std::vector<DeviceInfo> (*list)() = nullptr;
};

}  // namespace clgl::hal

/// The entry point. Its name changes whenever this header does, so a stale back end is refused.
extern "C" [[gnu::visibility("default")]] const clgl::hal::Backend* clgl_hal_v1();
