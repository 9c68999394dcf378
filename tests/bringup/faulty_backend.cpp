// The host back end with one fault, named by --device.
#include <clgl/hal.hpp>
#include <filesystem>

#include "backends.hpp"

namespace {

using namespace clgl::hal;
using std::size_t;

class FaultyDevice final : public Device {
public:
    explicit FaultyDevice(const Options& options)
        : fault_(options.device), real_(clgl::bringup::backend_for_api("host").open({})) {}

    [[nodiscard]] DeviceInfo info() const override {
        DeviceInfo info = real_->info();
        if (fault_ == "no-limits") info.max_group_size = 0;
        if (fault_ == "small") info = {"", "", "", size_t{2} << 20U, 48, 1024};  // Unusual, but no fault.
        return info;
    }
    Buffer allocate(size_t bytes) override { return real_->allocate(bytes); }
    void free(Buffer buffer) noexcept override { real_->free(buffer); }
    void write(Buffer to, size_t offset, std::span<const std::byte> from) override {
        real_->write(to, offset, from);
    }
    void read(Buffer from, size_t offset, std::span<std::byte> to) override {
        real_->read(from, fault_ == "read-offset" ? 0 : offset, to);
    }
    void copy(Buffer from, size_t from_offset, Buffer to, size_t to_offset, size_t bytes) override {
        if (fault_ == "short-copy") bytes -= bytes % 4;
        if (fault_ == "long-copy") bytes += 4 - bytes % 4;
        real_->copy(from, from_offset, to, to_offset, bytes);
    }
    void fill(Buffer to, size_t offset, size_t bytes, std::uint32_t pattern) override {
        if (fault_ != "no-fill") real_->fill(to, offset, bytes, pattern);
    }
    void load(const Program& program) override {
        std::filesystem::path library = program.host_library;
        if (fault_ == "barrier") library = library.parent_path() / "../tests/ladder-without-barriers.so";
        real_->load({.host_library = fault_ == "no-program" ? "" : library});
    }
    void launch(const std::string& kernel, const Range& range, std::span<const Argument> arguments) override {
        Range changed = range;
        if (fault_ == "last-group") --changed.groups[0];
        if (fault_ == "only-1d") changed.groups[1] = 1;
        if (fault_ == "only-2d") changed.groups[2] = 1;
        if (fault_ == "half-tiles" && kernel == "multiply") changed.groups[1] /= 2;
        real_->launch(kernel, changed, arguments);
    }
    void wait() override { real_->wait(); }

private:
    std::string fault_;
    std::unique_ptr<Device> real_;
};

}  // namespace

const Backend* clgl_hal_v1() {
    static const Backend backend{[](const Options& options) -> std::unique_ptr<Device> {
        return std::make_unique<FaultyDevice>(options);
    }};
    return &backend;
}
