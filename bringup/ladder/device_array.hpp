// Typed, self-freeing memory over the HAL, and the three kinds of kernel argument.
#pragma once

#include <clgl/hal.hpp>

#include "verify.hpp"

namespace clgl::bringup {

template <typename T>
class DeviceArray {
public:
    DeviceArray(hal::Device& device, std::size_t count)
        : device_(device), count_(count), buffer_(device.allocate(bytes())) {}
    DeviceArray(hal::Device& device, const std::vector<T>& values) : DeviceArray(device, values.size()) {
        device_.write(buffer_, 0, std::as_bytes(std::span(values)));
    }
    DeviceArray(const DeviceArray&) = delete;
    DeviceArray& operator=(const DeviceArray&) = delete;
    ~DeviceArray() { device_.free(buffer_); }

    [[nodiscard]] std::size_t bytes() const { return count_ * sizeof(T); }
    [[nodiscard]] hal::Buffer buffer() const { return buffer_; }
    [[nodiscard]] hal::Argument argument() const {
        return {hal::Argument::Kind::buffer, sizeof buffer_.handle, &buffer_.handle};
    }
    [[nodiscard]] std::vector<T> read() const {
        std::vector<T> values(count_, unwritten<T>());
        device_.read(buffer_, 0, std::as_writable_bytes(std::span(values)));
        return values;
    }

private:
    hal::Device& device_;
    std::size_t count_;
    hal::Buffer buffer_;
};

/// `value` must outlive the launch call.
template <typename T>
hal::Argument scalar(const T& value) {
    return {hal::Argument::Kind::scalar, sizeof value, &value};
}

template <typename T>
hal::Argument local_array(std::size_t count) {
    return {hal::Argument::Kind::local, count * sizeof(T), nullptr};
}

}  // namespace clgl::bringup
