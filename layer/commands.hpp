// Watches the program's own commands: which shared objects they use, and which user events they wait for.
#pragma once

#include <tuple>

#include "kernels.hpp"

namespace clgl::layer {

/// A `write` changes its last memory object, and so may a `map`. Access flags bind only kernels.
enum class CommandKind { write, map, unmap, marker, barrier, other };

/// One command in a context that the layer shares for.
class Command {
public:
    Command(std::shared_ptr<Context> context, cl_command_queue queue, CommandKind kind,
            std::span<const cl_event> wait_list)
        : context_(std::move(context)), queue_(queue), kind_(kind), wait_list_(wait_list) {}

    /// Returns what the driver is to get in place of `memory`.
    cl_mem use(cl_mem memory, bool writes);
    void use(cl_kernel kernel);

    /// `call` enqueues it, with the place for its event, and tells whether that succeeded.
    void enqueue(cl_event* event, const std::function<bool(cl_event*)>& call);

private:
    SharedObjects acquire_missing();
    void release_again(SharedObjects objects, cl_event command, bool enqueued);

    std::shared_ptr<Context> context_;
    cl_command_queue queue_;
    CommandKind kind_;
    std::span<const cl_event> wait_list_;
    std::vector<Use> uses_;
};

/// The position of the last `Wanted` among `Args`.
template <typename Wanted, typename... Args>
constexpr size_t last_index_of() {
    size_t index = 0;
    size_t found = 0;
    ((found = std::is_same_v<Wanted, Args> ? index : found, ++index), ...);
    return found;
}

/// Stands for any clEnqueue* function, whose parameters tell their roles by their types.
template <auto Entry, CommandKind Kind, typename Result, typename... Args>
Result enqueue_command(cl_command_queue queue, Args... args) {
    std::tuple arguments(args...);
    constexpr size_t wait_index = last_index_of<const cl_event*, Args...>();
    const cl_uint wait_count = std::get<wait_index - 1>(arguments);
    const cl_event* wait_list = std::get<wait_index>(arguments);
    auto context = context_of(queue);
    if (!context || (wait_count != 0 && wait_list == nullptr)) return (driver.*Entry)(queue, args...);

    Command command(std::move(context), queue, Kind, {wait_list, wait_count});
    bool writes = Kind == CommandKind::write;
    if constexpr (Kind == CommandKind::map) writes = std::get<2>(arguments) != CL_MAP_READ;
    size_t index = 0;
    const auto look_at = [&]<typename Arg>(Arg& arg) {
        if constexpr (std::is_same_v<Arg, cl_mem>)
            arg = command.use(arg, writes && index == last_index_of<cl_mem, Args...>());
        if constexpr (std::is_same_v<Arg, cl_kernel>) command.use(arg);
        ++index;
    };
    std::apply([&](Args&... each) { (look_at(each), ...); }, arguments);

    Result result{};
    command.enqueue(std::get<cl_event*>(arguments), [&](cl_event* event) {
        std::get<cl_event*>(arguments) = event;
        result = std::apply([&](Args... each) { return (driver.*Entry)(queue, each...); }, arguments);
        return (result == Result{}) != std::is_pointer_v<Result>;  // CL_SUCCESS, or a mapping.
    });
    return result;
}

}  // namespace clgl::layer
