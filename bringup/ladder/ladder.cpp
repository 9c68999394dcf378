#include "ladder.hpp"

#include <algorithm>
#include <bit>
#include <chrono>

#include "backends.hpp"
#include "device_array.hpp"

namespace clgl::bringup {
namespace {

using std::size_t, std::uint32_t, std::uint8_t;

template <typename Work>
double milliseconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

template <typename Formula>
auto tabulate(size_t count, Formula formula) {
    std::vector<decltype(formula(count))> values(count);
    for (size_t i = 0; i < count; ++i) values[i] = formula(i);
    return values;
}

size_t groups_to_cover(size_t items, size_t group_size) {
    return (items + group_size - 1) / group_size;
}

/// Colour ramps under a chequerboard and a white disc: edges in every direction.
std::vector<uint8_t> test_card(Size size) {
    return tabulate(4 * size.pixels(), [size](size_t i) {
        const int x = static_cast<int>(i / 4) % size.width;
        const int y = static_cast<int>(i / 4) / size.width;
        const int dx = x - size.width / 2;
        const int dy = y - size.height / 2;
        const std::array rgba{255 * x / size.width, 255 * y / size.height, 255 * ((x / 32 + y / 32) % 2),
                              255};
        return static_cast<uint8_t>(dx * dx + dy * dy < 60 * 60 ? 255 : rgba[i % 4]);
    });
}

/// The kernel's filter by another route: rows first, then columns.
std::vector<uint8_t> blur_on_host(const std::vector<uint8_t>& sharp, Size size) {
    const auto pass = [](const auto& values, int stride, int length) {
        return tabulate(values.size(), [&](size_t i) {
            const int index = static_cast<int>(i);
            const int at = index / stride % length;
            int sum = 0;
            for (int d = -4; d <= 4; ++d) {
                sum += (5 - std::abs(d)) * values[index + (std::clamp(at + d, 0, length - 1) - at) * stride];
            }
            return sum;
        });
    };
    const std::vector<int> sums = pass(pass(sharp, 4, size.width), 4 * size.width, size.height);
    return tabulate(sums.size(), [&](size_t i) { return static_cast<uint8_t>((sums[i] + 312) / 625); });
}

class Ladder {
public:
    Ladder(const hal::Backend& backend, const Climb& climb) : backend_(backend), climb_(climb) {}

    Measurement open() {
        const double time = milliseconds([&] { device_ = backend_.open(climb_.options); });
        if (!device_) throw Error(Fault::failed, "the back end returned no device");
        info_ = device_->info();
        if (info_.max_group_size < 4 || info_.local_bytes < 32 || info_.max_buffer_bytes < (2U << 20U)) {
            throw Error(
                Fault::failed,
                fmt::format("the limits are too small\n  expected:  at least 4 work-items and 32 local "
                            "bytes in a group, and 2 MiB in a buffer\n  came back: {}, {} and {} bytes",
                            info_.max_group_size, info_.local_bytes, info_.max_buffer_bytes));
        }
        // 256 is wider than any GPU's lock-step unit, within which a broken barrier would go unnoticed.
        group_ = std::bit_floor(std::min({size_t{256}, info_.max_group_size, info_.local_bytes / 8}));
        while (4 * tile_ * tile_ <= group_) tile_ *= 2;
        return {time, fmt::format("{} ({}), {}", info_.name, info_.type, info_.driver)};
    }

    Measurement copy() {
        // The odd sizes and offsets catch transfers that round to a word or a page.
        constexpr size_t total = (1 << 20) + 12;
        constexpr size_t from = 3;
        constexpr size_t to = 5;
        constexpr size_t bytes = total - 11;
        const auto byte = [](size_t i) { return static_cast<uint8_t>(i % 163); };  // Never the marker.
        const DeviceArray source(*device_, tabulate(total, byte));
        verify<uint8_t>("write, then read", source.read(), byte);

        const DeviceArray target(*device_, tabulate(total, byte));
        device_->fill(target.buffer(), 0, total, unwritten_pattern);
        verify<uint8_t>("fill", target.read(), [](size_t) { return unwritten<uint8_t>(); });

        const double time = milliseconds([&] {
            device_->copy(source.buffer(), from, target.buffer(), to, bytes);
            device_->wait();
        });
        verify<uint8_t>("copy", target.read(), [&](size_t i) {
            return i >= to && i < to + bytes ? byte(i - to + from) : unwritten<uint8_t>();
        });

        // Three commands that overlap, with no wait between them.
        const std::array<uint32_t, 2> written{1, 2};
        std::array<uint32_t, 4> words{};
        device_->fill(target.buffer(), 16, sizeof words, 0x12345678);
        device_->fill(target.buffer(), 24, 8, 9);
        device_->write(target.buffer(), 20, std::as_bytes(std::span(written)));
        device_->read(target.buffer(), 16, std::as_writable_bytes(std::span(words)));
        verify<uint32_t>("fill, write and read at offsets", words, [](size_t i) {
            return std::array<uint32_t, 4>{0x12345678, 1, 2, 9}[i];
        });
        return {time, fmt::format("{} bytes", bytes)};
    }

    Measurement load() {
        const hal::Program program = ladder_program();
        return {milliseconds([&] { device_->load(program); }), "ladder.cl"};
    }

    Measurement add() {
        const size_t groups = std::min(groups_to_cover(climb_.elements, group_),
                                       (info_.max_buffer_bytes / sizeof(float) - guard) / group_);
        const size_t count = groups * group_;
        const auto left = [](size_t i) { return static_cast<float>(i % 65521); };
        const auto right = [](size_t i) { return static_cast<float>(i % 251 * 4096); };
        const DeviceArray a(*device_, tabulate(count, left));
        const DeviceArray b(*device_, tabulate(count, right));
        const double time = run<float>("add", {{groups, 1, 1}, {group_, 1, 1}}, {a.argument(), b.argument()},
                                       count, [&](size_t i) { return left(i) + right(i); });
        const double gigabytes = 3e-9 * static_cast<double>(a.bytes());
        return {time, fmt::format("{} floats, {:.1f} GB/s", count, 1000 * gigabytes / time)};
    }

    Measurement range_2d() {
        const uint32_t width = 333;
        const uint32_t height = 211;
        const double time = run<uint32_t>(
            "coordinates", cover(width, height), {scalar(width), scalar(height)}, size_t{width} * height,
            [](size_t i) { return static_cast<uint32_t>(1000 * (i / width) + i % width); });
        return {time, fmt::format("{}x{}", width, height)};
    }

    Measurement reduce() {
        constexpr size_t groups = 256;
        const auto value = [](size_t i) { return static_cast<uint32_t>(i * i % 1009 + 1); };
        const DeviceArray values(*device_, tabulate(groups * group_, value));
        const auto group_sum = [&](size_t group) {
            uint32_t sum = 0;
            for (size_t i = 0; i < group_; ++i) sum += value(group * group_ + i);
            return sum;
        };
        const double time =
            run<uint32_t>("reduce", {{groups, 1, 1}, {group_, 1, 1}},
                          {values.argument(), local_array<uint32_t>(group_)}, groups, group_sum);
        return {time, fmt::format("{} groups of {}", groups, group_)};
    }

    Measurement multiply() {
        const uint32_t n = 128;
        constexpr size_t count = size_t{n} * n;
        const auto left = [](size_t i) { return static_cast<float>(i % 29) - 14; };
        const auto right = [](size_t i) { return static_cast<float>(i % 37) - 18; };
        const DeviceArray a(*device_, tabulate(count, left));
        const DeviceArray b(*device_, tabulate(count, right));
        const auto dot_product = [&](size_t i) {
            float sum = 0;
            for (size_t k = 0; k < n; ++k) sum += left(i / n * n + k) * right(k * n + i % n);
            return sum;
        };
        const hal::Argument tile = local_array<float>(tile_ * tile_);
        const double time = run<float>(
            "multiply", cover(n, n), {a.argument(), b.argument(), scalar(n), tile, tile}, count, dot_product);
        return {time, fmt::format("{0}x{0} in tiles of {1}x{1}", n, tile_)};
    }

    Measurement blur() {
        const Size size{381, 250};
        const std::vector<uint8_t> card = test_card(size);
        const std::vector<uint8_t> blurred = blur_on_host(card, size);
        const DeviceArray sharp(*device_, card);
        hal::Range range = cover(size.width, size.height);
        range.groups[2] = 4;
        const double time = run<uint8_t>(
            "blur", range, {sharp.argument(), scalar(size.width), scalar(size.height)}, card.size(),
            [&](size_t i) { return blurred[i]; },
            [&](std::span<const uint8_t> rgba) {
                if (climb_.on_picture) climb_.on_picture(size, rgba);
            });
        return {time, fmt::format("{}x{}", size.width, size.height)};
    }

private:
    /// Values after each result, which a kernel must leave alone.
    static constexpr size_t guard = 64;

    [[nodiscard]] hal::Range cover(size_t width, size_t height) const {
        return {{groups_to_cover(width, tile_), groups_to_cover(height, tile_), 1}, {tile_, tile_, 1}};
    }

    /// Runs a kernel whose last argument receives `count` results, verifies them, and returns the median
    /// time of five more launches: the first one may include compiling and page faults.
    template <typename T, typename Expected>
    double run(const std::string& kernel, const hal::Range& range, std::vector<hal::Argument> arguments,
               size_t count, Expected expected, const std::function<void(std::span<const T>)>& inspect = {}) {
        const DeviceArray<T> output(*device_, count + guard);
        arguments.push_back(output.argument());
        device_->fill(output.buffer(), 0, output.bytes(), unwritten_pattern);
        device_->launch(kernel, range, arguments);
        const std::vector<T> results = output.read();
        if (inspect) inspect(std::span(results).first(count));
        verify<T>("kernel " + kernel, results,
                  [&](size_t i) { return i < count ? expected(i) : unwritten<T>(); });

        std::array<double, 5> times{};
        for (double& time : times) {
            time = milliseconds([&] {
                device_->launch(kernel, range, arguments);
                device_->wait();
            });
        }
        std::ranges::sort(times);
        return times[times.size() / 2];
    }

    const hal::Backend& backend_;
    const Climb& climb_;
    std::unique_ptr<hal::Device> device_;
    hal::DeviceInfo info_;
    size_t group_ = 1;  ///< Work-items in a 1D group.
    size_t tile_ = 1;   ///< The side of a 2D group.
};

struct Step {
    const char* name;
    Measurement (Ladder::*run)();
    const char* suggestion;  ///< The likely cause, given that all earlier steps passed.
};

constexpr std::array steps{
    Step{"open the device", &Ladder::open, "the driver is installed but cannot reach or describe its device"},
    Step{"copy a buffer", &Ladder::copy,
         "no kernel has run yet, so transfers are at fault: a size or offset rounded to a word or a page, "
         "commands out of order, or a read that returns early"},
    Step{"load the program", &Ladder::load, "memory works; the compiler or program loader does not"},
    Step{"add vectors", &Ladder::add,
         "memory works, so the launch is at fault: buffer arguments, the number of groups, get_global_id, or "
         "a read that overtakes the kernel"},
    Step{"2D range", &Ladder::range_2d,
         "one dimension works, so look at scalar arguments and the second dimension (values are 1000 y + x)"},
    Step{"barrier reduction", &Ladder::reduce,
         "independent work-items work, so barrier() does not hold the whole group back, or local memory is "
         "not shared within a group and separate between groups"},
    Step{"tiled matrix product", &Ladder::multiply,
         "barriers work in one dimension, so two local arguments overlap, 2D local ids are wrong, or private "
         "values are lost at a barrier"},
    Step{"blur", &Ladder::blur,
         "32-bit data works, so look at byte stores, the third dimension, clamp and min; --screenshot saves "
         "the wrong picture"},
};

}  // namespace

void climb_ladder(const hal::Backend& backend, const Climb& climb) {
    Ladder ladder(backend, climb);
    for (const Step& step : steps) {
        try {
            climb.on_passed(step.name, (ladder.*step.run)());
        } catch (const std::exception& error) {
            // A missing driver or a mistyped --device is no fault of a device.
            const auto* ours = dynamic_cast<const Error*>(&error);
            if (step.run == &Ladder::open && ours != nullptr && ours->fault() != Fault::failed) throw;
            throw Error(Fault::failed, fmt::format("step \"{}\" failed: {}\n  suggests:  {}", step.name,
                                                   error.what(), step.suggestion));
        }
    }
}

}  // namespace clgl::bringup
