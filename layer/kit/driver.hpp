// Calling whatever lies below a layer, and answering the program above it.
#pragma once

#include <cstring>

#include "icd.hpp"

namespace clgl::layer {

using namespace icd;

/// The last three parameters of every clGet*Info function.
struct Reply {
    size_t capacity;
    void* destination;
    size_t* size_ret;

    [[nodiscard]] cl_int bytes(const void* source, size_t size) const {
        if (destination != nullptr && capacity < size) return CL_INVALID_VALUE;
        if (destination != nullptr && size != 0) std::memcpy(destination, source, size);
        if (size_ret != nullptr) *size_ret = size;
        return CL_SUCCESS;
    }
    template <typename Value>
    [[nodiscard]] cl_int value(Value answer) const {
        return bytes(&answer, sizeof(answer));  // NOLINT(bugprone-sizeof-expression)
    }
    template <typename Item>
    [[nodiscard]] cl_int list(const std::vector<Item>& items) const {
        return bytes(items.data(), items.size() * sizeof(Item));  // NOLINT(bugprone-sizeof-expression)
    }
    [[nodiscard]] cl_int text(const std::string& answer) const {
        return bytes(answer.c_str(), answer.size() + 1);
    }
};

}  // namespace clgl::layer
