#include "context_lifetime.hpp"

#include "hooks.hpp"

namespace clgl::layer {
namespace {

/// It stays until the driver reuses the handle.
struct ContextUse {
    explicit ContextUse(const std::shared_ptr<Context>& first)
        : properties(first->properties), context(first) {}

    const GlProperties properties;
    std::mutex mutex;
    int references = 1;
    std::weak_ptr<Context> context;  ///< Shared objects keep it too.
};

void count_reference(cl_context handle) {
    const auto use = Registry<ContextUse>::find(handle);
    if (!use) return;
    const std::lock_guard lock(use->mutex);
    if (++use->references > 1) return;
    if (auto context = use->context.lock()) Registry<Context>::add(handle, std::move(context));
}

/// It comes before the driver's release, after which the handle may be another context's.
void drop_reference(cl_context handle) {
    const auto use = Registry<ContextUse>::find(handle);
    if (!use) return;
    std::shared_ptr<Context> ended;  // Destroyed after the lock.
    const std::lock_guard lock(use->mutex);
    // A queue that an extension function made was never counted.
    use->references = std::max(use->references - 1, 0);
    if (use->references == 0) ended = Registry<Context>::remove(handle);
}

cl_command_queue counted(cl_context handle, cl_command_queue queue) {
    if (queue != nullptr) count_reference(handle);
    return queue;
}

}  // namespace

void begin_context(cl_context handle, const std::shared_ptr<Context>& context) {
    Registry<ContextUse>::remove(handle);
    Registry<Context>::remove(handle);
    if (!context) return;
    context->handle = handle;
    Registry<ContextUse>::add(handle, std::make_shared<ContextUse>(context));
    Registry<Context>::add(handle, context);
}

std::shared_ptr<const GlProperties> emulated_properties(cl_context handle) {
    const auto use = Registry<ContextUse>::find(handle);
    return {use, use ? &use->properties : nullptr};
}

std::shared_ptr<Context> resume_context(cl_context handle) {
    const auto use = Registry<ContextUse>::find(handle);
    if (!use) return nullptr;
    const std::lock_guard lock(use->mutex);
    auto context = use->context.lock();
    if (!context) {
        use->context = context = std::make_shared<Context>(use->properties);
        context->handle = handle;
    }
    if (use->references > 0) Registry<Context>::add(handle, context);
    return context;
}

cl_int hook::clRetainContext(cl_context handle) {
    count_reference(handle);
    return driver.clRetainContext(handle);
}

cl_int hook::clReleaseContext(cl_context handle) {
    drop_reference(handle);
    return driver.clReleaseContext(handle);
}

cl_command_queue hook::clCreateCommandQueue(cl_context handle, cl_device_id device,
                                            cl_command_queue_properties properties, cl_int* errcode_ret) {
    return counted(handle, driver.clCreateCommandQueue(handle, device, properties, errcode_ret));
}

cl_command_queue hook::clCreateCommandQueueWithProperties(cl_context handle, cl_device_id device,
                                                          const cl_queue_properties* properties,
                                                          cl_int* errcode_ret) {
    return counted(handle,
                   driver.clCreateCommandQueueWithProperties(handle, device, properties, errcode_ret));
}

cl_int hook::clRetainCommandQueue(cl_command_queue queue) {
    if (!Registry<ContextUse>::empty()) count_reference(owner_of(queue));
    return driver.clRetainCommandQueue(queue);
}

cl_int hook::clReleaseCommandQueue(cl_command_queue queue) {
    if (!Registry<ContextUse>::empty()) drop_reference(owner_of(queue));
    return driver.clReleaseCommandQueue(queue);
}

}  // namespace clgl::layer
