#include "commands.hpp"

#include "handover.hpp"
#include "hooks.hpp"
#include "log.hpp"

namespace clgl::layer {
namespace {

/// The program's own command goes ahead even if this fails, as it would on a driver that shares.
bool try_hand_over(Direction direction, cl_command_queue queue, const SharedObjects& objects,
                   std::span<const cl_event> wait_list) {
    try {
        hand_over(direction, objects.front()->storage->context, queue, objects, wait_list, nullptr);
        return true;
    } catch (const Error& error) {
        report("the copy for a command on objects that are not acquired", error);
        return false;
    }
}

}  // namespace

cl_mem Command::use(cl_mem memory, bool writes) {
    auto object = underlying_object(memory);
    if (!object || object->storage->context != context_) return memory;
    uses_.push_back({std::move(object), writes});
    return redirected(memory);
}

void Command::use(cl_kernel kernel) {
    uses_ = shared_arguments(kernel);
    std::erase_if(uses_, [&](const Use& use) { return use.object->storage->context != context_; });
}

/// Drivers that share one memory let a program get by without acquiring, so the layer does it for them.
SharedObjects Command::acquire_missing() {
    SharedObjects missing;
    if (uses_.empty() || kind_ == CommandKind::unmap) return missing;
    {
        const std::lock_guard lock(context_->mutex);
        for (const Use& use : uses_) {
            SharedObject& object = *use.object;
            if (kind_ == CommandKind::map && (!object.acquired || object.unacquired_maps > 0))
                ++object.unacquired_maps;
            if (!object.acquired && !contains(missing, use.object)) missing.push_back(use.object);
        }
    }
    for (const auto& object : missing) {
        log(fmt::format(
            "a command uses {}, which is not acquired; call clEnqueueAcquireGLObjects first. The layer "
            "acquires and releases it around this command",
            object->describe()));
    }
    if (!missing.empty() && !try_hand_over(Direction::to_cl, queue_, missing, wait_list_)) missing.clear();
    return missing;
}

/// A mapped object has to stay acquired until its last mapping ends.
void Command::release_again(SharedObjects objects, cl_event command, bool enqueued) {
    if (kind_ == CommandKind::map && enqueued) return;
    if (!uses_.empty() && (kind_ == CommandKind::map || (kind_ == CommandKind::unmap && enqueued))) {
        const std::lock_guard lock(context_->mutex);
        int& maps = uses_.front().object->unacquired_maps;
        if (maps > 0 && --maps == 0) objects = {uses_.front().object};
    }
    if (!objects.empty())
        try_hand_over(Direction::to_gl, queue_, objects, {&command, command != nullptr ? 1U : 0U});
}

void Command::enqueue(cl_event* event, const std::function<bool(cl_event*)>& call) {
    SharedObjects acquired_here = acquire_missing();
    const bool in_order = !is_out_of_order(queue_);
    const bool barrier = kind_ == CommandKind::barrier;
    // On PoCL 3.1, even a marker that has a wait list waits for all before it.
    const bool waits_for_all = kind_ == CommandKind::marker || (barrier && wait_list_.empty());
    UserEvents::Dependencies dependencies(
        context_->user_events, queue_, wait_list_,
        {.after_earlier = waits_for_all, .before_later = in_order || barrier});
    // A release must follow the commands on its objects even if the program orders nothing.
    const bool unordered = !in_order && !uses_.empty();
    cl_event own = nullptr;
    if (event == nullptr && unordered) event = &own;
    const bool enqueued = call(event);
    const Owned<cl_event> owned(own);
    cl_event made = enqueued && event != nullptr ? *event : nullptr;
    if (enqueued) dependencies.enqueued(made);
    if (enqueued && !uses_.empty()) {
        const std::lock_guard lock(context_->mutex);
        for (const Use& use : uses_) {
            if (unordered) use.object->storage->add_unordered(made);
            if (!use.writes) continue;
            use.object->written = true;
            context_->writes_seen = true;
        }
    }
    release_again(std::move(acquired_here), made, enqueued);
}

cl_int hook::clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*),
                                   void* arguments, size_t size, cl_uint count, const cl_mem* objects,
                                   const void** places, cl_uint wait_count, const cl_event* wait_list,
                                   cl_event* event) {
    const auto call = [&](const cl_mem* chosen, cl_event* place) {
        return driver.clEnqueueNativeKernel(queue, function, arguments, size, count, chosen, places,
                                            wait_count, wait_list, place);
    };
    auto context = context_of(queue);
    if (!context || (count == 0) != (objects == nullptr) || (wait_count != 0 && wait_list == nullptr))
        return call(objects, event);
    Command command(std::move(context), queue, CommandKind::other, {wait_list, wait_count});
    std::vector<cl_mem> chosen;
    for (cl_mem memory : std::span(objects, count)) chosen.push_back(command.use(memory, true));
    cl_int status = CL_SUCCESS;
    command.enqueue(event, [&](cl_event* place) {
        status = call(chosen.empty() ? nullptr : chosen.data(), place);
        return status == CL_SUCCESS;
    });
    return status;
}

// OpenCL 1.1's three become their successors, which every driver has: PoCL ends the program at the third.

cl_int hook::clEnqueueMarker(cl_command_queue queue, cl_event* event) {
    if (!context_of(queue) || event == nullptr) return driver.clEnqueueMarker(queue, event);
    return hook_table().clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
}

cl_int hook::clEnqueueBarrier(cl_command_queue queue) {
    if (!context_of(queue)) return driver.clEnqueueBarrier(queue);
    return hook_table().clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr);
}

cl_int hook::clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* events) {
    if (!context_of(queue)) return driver.clEnqueueWaitForEvents(queue, count, events);
    if (count == 0 || events == nullptr) refuse(CL_INVALID_VALUE, "there are no events to wait for");
    const cl_int status = hook_table().clEnqueueBarrierWithWaitList(queue, count, events, nullptr);
    return status == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : status;
}

}  // namespace clgl::layer
