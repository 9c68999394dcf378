// OpenCL through a dispatch table, for code that runs both above the loader and below it.
#pragma once

#include <CL/cl_icd.h>

#include <algorithm>
#include <clgl/error.hpp>
#include <iterator>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

namespace clgl::icd {

/// Each binary has its own. In a layer it is the next layer or the driver, because OpenCL's exported
/// functions would lead back to the layer. In the library it is the loader.
inline cl_icd_dispatch driver{};

/// Ends the program's call with this error code.
[[noreturn]] inline void refuse(cl_int code, const std::string& reason) {
    throw Error(Fault::failed, reason, code);
}

inline void check(cl_int code, const char* call) {
    if (code != CL_SUCCESS)
        refuse(code, std::string("the driver's ") + call + " failed with error " + std::to_string(code));
}

/// A fixed-size answer of a clGet*Info function.
template <typename Value, typename Query, typename Handle>
Value ask(Query query, Handle handle, cl_uint name) {
    Value value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    check(query(handle, name, sizeof(value), &value, nullptr), "query");
    return value;
}

/// An answer of any length. It is empty where the query fails.
template <typename Item, typename Query, typename Handle>
std::vector<Item> ask_list(Query query, Handle handle, cl_uint name) {
    size_t size = 0;
    if (query(handle, name, 0, nullptr, &size) != CL_SUCCESS || size == 0) return {};
    std::vector<Item> items(size / sizeof(Item));  // NOLINT(bugprone-sizeof-expression)
    if (query(handle, name, size, items.data(), nullptr) != CL_SUCCESS) return {};
    return items;
}

template <typename Query, typename Handle>
std::string ask_text(Query query, Handle handle, cl_uint name) {
    const std::vector<char> text = ask_list<char>(query, handle, name);
    return text.empty() ? "" : text.data();
}

inline std::vector<std::string> split_words(const std::string& text) {
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

template <typename Range, typename Value>
bool contains(const Range& range, const Value& value) {
    return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

inline bool driver_lists(cl_device_id device, const char* extension) {
    return contains(split_words(ask_text(driver.clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS)), extension);
}

struct Release {
    void operator()(cl_event event) const { driver.clReleaseEvent(event); }
    void operator()(cl_mem memory) const { driver.clReleaseMemObject(memory); }
    void operator()(cl_command_queue queue) const { driver.clReleaseCommandQueue(queue); }
    void operator()(cl_context context) const { driver.clReleaseContext(context); }
};

/// One reference to an OpenCL object.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

/// Calls a clCreate* function, which takes `errcode_ret` after these arguments.
template <typename Create, typename... Args>
auto create(const char* call, Create function, Args... args) {
    cl_int status = CL_SUCCESS;
    auto* handle = function(args..., &status);
    check(status, call);
    return Owned<decltype(handle)>(handle);
}

inline Owned<cl_event> retained(cl_event event) {
    driver.clRetainEvent(event);
    return Owned<cl_event>(event);
}

inline Owned<cl_context> retained(cl_context context) {
    driver.clRetainContext(context);
    return Owned<cl_context>(context);
}

inline Owned<cl_mem> retained(cl_mem memory) {
    driver.clRetainMemObject(memory);
    return Owned<cl_mem>(memory);
}

}  // namespace clgl::icd
