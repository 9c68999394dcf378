#include "kernels.hpp"

#include "hooks.hpp"

namespace clgl::layer {
namespace {

/// It has no lock: OpenCL forbids setting a kernel's arguments while another thread uses that kernel.
struct KernelRecord {
    struct Argument {
        std::weak_ptr<SharedObject> object;
        bool writes = false;
    };
    std::map<cl_uint, Argument> arguments;
};

/// False also where the driver keeps no such information.
bool is_read_only_image(cl_kernel kernel, cl_uint index) {
    cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
    driver.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof(access), &access,
                              nullptr);
    return access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
}

}  // namespace

std::vector<Use> shared_arguments(cl_kernel kernel) {
    const auto record = Registry<KernelRecord>::find(kernel);
    if (!record) return {};
    // A record outlives a kernel that its last command released, and the handle may be another's by now.
    cl_uint count = 0;
    driver.clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof(count), &count, nullptr);
    std::vector<Use> uses;
    for (const auto& [index, argument] : record->arguments) {
        if (auto object = argument.object.lock(); object && index < count)
            uses.push_back({std::move(object), argument.writes});
    }
    return uses;
}

cl_int hook::clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    cl_mem memory = nullptr;
    if (size == sizeof(cl_mem) && value != nullptr) std::memcpy(&memory, value, size);
    const auto object = underlying_object(memory);
    if (object) {
        memory = redirected(memory);
        value = &memory;
    }
    if (const cl_int status = driver.clSetKernelArg(kernel, index, size, value); status != CL_SUCCESS)
        return status;
    auto record = Registry<KernelRecord>::find(kernel);
    if (object) {
        if (!record) Registry<KernelRecord>::add(kernel, record = std::make_shared<KernelRecord>());
        const bool is_image = object->kind != CL_GL_OBJECT_BUFFER;
        record->arguments[index] = {object,
                                    object->writable() && !(is_image && is_read_only_image(kernel, index))};
    } else if (record) {
        record->arguments.erase(index);
    }
    return CL_SUCCESS;
}

cl_kernel hook::clCloneKernel(cl_kernel kernel, cl_int* errcode_ret) {
    cl_kernel clone = driver.clCloneKernel(kernel, errcode_ret);
    Registry<KernelRecord>::remove(clone);
    if (const auto record = Registry<KernelRecord>::find(kernel); record && clone != nullptr)
        Registry<KernelRecord>::add(clone, std::make_shared<KernelRecord>(*record));
    return clone;
}

cl_int hook::clReleaseKernel(cl_kernel kernel) {
    if (Registry<KernelRecord>::find(kernel) &&
        ask<cl_uint>(driver.clGetKernelInfo, kernel, CL_KERNEL_REFERENCE_COUNT) == 1) {
        Registry<KernelRecord>::remove(kernel);
    }
    return driver.clReleaseKernel(kernel);
}

}  // namespace clgl::layer
