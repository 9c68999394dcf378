// Any OpenCL 1.2 device, through one in-order queue.
#include <clgl/hal.hpp>
#include <map>

#include "cl_devices.hpp"
#include "cl_errors.hpp"
#include "cl_program.hpp"
#include "cl_spirv.hpp"
#include "kernel_cache.hpp"

namespace clgl::opencl {
namespace {

using std::size_t;

cl_mem memory(hal::Buffer buffer) {
    return static_cast<cl_mem>(buffer.handle);
}

class OpenClDevice final : public hal::Device {
public:
    explicit OpenClDevice(const DeviceEntry& entry)
        : device_(entry.device),
          context_(device_),
          queue_(context_, device_),
          info_{.driver = entry.platform_name + ' ' + device_.getInfo<CL_DRIVER_VERSION>(),
                .name = entry.name,
                .type = std::string(device_type_name(entry.type)),
                .max_buffer_bytes = device_.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
                .max_group_size = device_.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                .local_bytes = device_.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()} {
        require_kernel_cache(entry.platform_name);
    }

    [[nodiscard]] hal::DeviceInfo info() const override { return info_; }

    hal::Buffer allocate(size_t bytes) override {
        cl_int result = CL_SUCCESS;
        cl_mem buffer = clCreateBuffer(context_(), CL_MEM_READ_WRITE, bytes, nullptr, &result);
        check_cl("clCreateBuffer", result);
        return {buffer};
    }
    // OpenCL keeps the memory until the commands that use it are done.
    void free(hal::Buffer buffer) noexcept override { clReleaseMemObject(memory(buffer)); }
    void write(hal::Buffer to, size_t offset, std::span<const std::byte> from) override {
        check_cl("clEnqueueWriteBuffer", clEnqueueWriteBuffer(queue_(), memory(to), CL_TRUE, offset,
                                                              from.size(), from.data(), 0, nullptr, nullptr));
    }
    void read(hal::Buffer from, size_t offset, std::span<std::byte> to) override {
        check_cl("clEnqueueReadBuffer", clEnqueueReadBuffer(queue_(), memory(from), CL_TRUE, offset,
                                                            to.size(), to.data(), 0, nullptr, nullptr));
    }
    void copy(hal::Buffer from, size_t from_offset, hal::Buffer to, size_t to_offset, size_t bytes) override {
        check_cl("clEnqueueCopyBuffer", clEnqueueCopyBuffer(queue_(), memory(from), memory(to), from_offset,
                                                            to_offset, bytes, 0, nullptr, nullptr));
    }
    void fill(hal::Buffer to, size_t offset, size_t bytes, std::uint32_t pattern) override {
        check_cl("clEnqueueFillBuffer", clEnqueueFillBuffer(queue_(), memory(to), &pattern, sizeof pattern,
                                                            offset, bytes, 0, nullptr, nullptr));
    }

    void load(const hal::Program& program) override {
        naming_cl_errors([&] {
            program_ = program.source.empty() ? build_spirv(program.spirv)
                                              : build_program(context_, device_, program.source);
        });
    }

    void launch(const std::string& name, const hal::Range& range,
                std::span<const hal::Argument> arguments) override {
        naming_cl_errors([&] {
            cl::Kernel& kernel = kernels_.try_emplace(name, program_, name.c_str()).first->second;
            for (cl_uint i = 0; i < arguments.size(); ++i)
                kernel.setArg(i, arguments[i].bytes, arguments[i].value);
            const auto& [groups, size] = range;
            queue_.enqueueNDRangeKernel(kernel, cl::NullRange,
                                        {groups[0] * size[0], groups[1] * size[1], groups[2] * size[2]},
                                        {size[0], size[1], size[2]});
        });
    }

    void wait() override { check_cl("clFinish", clFinish(queue_())); }

private:
    /// Needs OpenCL 2.1.
    cl::Program build_spirv(const std::string& spirv) {
        cl_int result = CL_SUCCESS;
        cl::Program program = create_from_spirv(context_, device_, spirv, result);
        check_cl("clCreateProgramWithIL", result);
        program.build();
        return program;
    }

    cl::Device device_;
    cl::Context context_;
    cl::CommandQueue queue_;
    hal::DeviceInfo info_;
    cl::Program program_;
    std::map<std::string, cl::Kernel> kernels_;
};

std::unique_ptr<hal::Device> open(const hal::Options& options) {
    return naming_cl_errors([&] {
        return std::make_unique<OpenClDevice>(select_devices(options.platform, options.device).front());
    });
}

}  // namespace
}  // namespace clgl::opencl

const clgl::hal::Backend* clgl_hal_v1() {
    static const clgl::hal::Backend backend{clgl::opencl::open};
    return &backend;
}
