// The classic first OpenCL program: c = a + b on 1024x1024 numbers, with buffers and then with images.
// It uses nothing else from this project, so it can be copied as it is.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace {

constexpr const char* usage =
    "usage: add [--platform INDEX|NAME] [--device INDEX|NAME|cpu|gpu|accelerator]\n";
constexpr const char* source = R"(
kernel void add_buffers(global const uint* a, global const uint* b, global uint* c) {
    size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
    c[i] = a[i] + b[i];
}
#ifdef __IMAGE_SUPPORT__
kernel void add_images(read_only image2d_t a, read_only image2d_t b, write_only image2d_t c) {
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(c, pixel, read_imageui(a, pixel) + read_imageui(b, pixel));
}
#endif
)";

constexpr std::size_t side = 1024;

// With CL_MEM_USE_HOST_PTR, a device that shares memory with the host works in page-aligned memory
// directly. Given less alignment, the driver may quietly make a copy.
struct alignas(4096) Grid {
    cl_uint at[side][side];
};

struct Grids {
    Grid a, b, c;

    Grids() {
        for (cl_uint i = 0; i < side * side; ++i) {
            a.at[i / side][i % side] = i;
            b.at[i / side][i % side] = i * 2654435761U;  // Scattered over all 32 bits.
            c.at[i / side][i % side] = 1;                // No sum is odd, so a missed element shows.
        }
    }
};

constexpr cl_mem_flags input = CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR;
constexpr cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR;

/// Runs a kernel over the grid, and returns the milliseconds that the device measured.
double run(cl::CommandQueue& queue, const cl::Program& program, const char* name, const cl::Memory& a,
           const cl::Memory& b, const cl::Memory& c) {
    cl::KernelFunctor<cl::Memory, cl::Memory, cl::Memory> kernel(program, name);
    const cl::EnqueueArgs range(queue, cl::NDRange(side, side));
    kernel(range, a, b, c);  // The first launch also pays for the driver's set-up.
    const cl::Event done = kernel(range, a, b, c);
    done.wait();
    return 1e-6 * static_cast<double>(done.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                      done.getProfilingInfo<CL_PROFILING_COMMAND_START>());
}

bool verify(const char* title, double milliseconds, const Grids& grids, const void* mapped,
            std::size_t pitch) {
    std::size_t wrong = 0;
    for (std::size_t y = 0; y < side; ++y) {
        const cl_uint* sums = static_cast<const cl_uint*>(mapped) + y * pitch / sizeof(cl_uint);
        for (std::size_t x = 0; x < side; ++x)
            wrong += sums[x] != grids.a.at[y][x] + grids.b.at[y][x] ? 1 : 0;
    }
    std::printf("%-8s kernel %.3f ms, %zu of %zu sums right\n", title, milliseconds, side * side - wrong,
                side * side);
    return wrong == 0;
}

bool add_buffers(const cl::Context& context, cl::CommandQueue& queue, const cl::Program& program) {
    const auto grids = std::make_unique<Grids>();
    const cl::Buffer a(context, input, sizeof(Grid), &grids->a);
    const cl::Buffer b(context, input, sizeof(Grid), &grids->b);
    const cl::Buffer c(context, output, sizeof(Grid), &grids->c);
    const double milliseconds = run(queue, program, "add_buffers", a, b, c);

    // The host may read the result only while it is mapped. A discrete GPU copies it back at this point.
    void* mapped = queue.enqueueMapBuffer(c, CL_TRUE, CL_MAP_READ, 0, sizeof(Grid));
    const bool right = verify("buffers:", milliseconds, *grids, mapped, sizeof(cl_uint) * side);
    queue.enqueueUnmapMemObject(c, mapped);
    queue.finish();  // The driver must be done with the grids before they are freed.
    return right;
}

bool add_images(const cl::Context& context, cl::CommandQueue& queue, const cl::Program& program) {
    const auto grids = std::make_unique<Grids>();
    const cl::ImageFormat format(CL_R, CL_UNSIGNED_INT32);
    const cl::Image2D a(context, input, format, side, side, 0, &grids->a);
    const cl::Image2D b(context, input, format, side, side, 0, &grids->b);
    const cl::Image2D c(context, output, format, side, side, 0, &grids->c);
    const double milliseconds = run(queue, program, "add_images", a, b, c);

    std::size_t pitch = 0;  // Bytes from one row to the next: the driver's choice.
    void* mapped =
        queue.enqueueMapImage(c, CL_TRUE, CL_MAP_READ, {0, 0, 0}, {side, side, 1}, &pitch, nullptr);
    const bool right = verify("images:", milliseconds, *grids, mapped, pitch);
    queue.enqueueUnmapMemObject(c, mapped);
    queue.finish();
    return right;
}

/// `wanted` is an index, or any part of the name in any letter case. An empty text matches all.
bool matches(const std::string& wanted, std::size_t index, const std::string& name) {
    if (wanted.size() == 1 && std::isdigit(static_cast<unsigned char>(wanted[0])) != 0)
        return wanted == std::to_string(index);
    const auto same = [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); };
    return std::search(name.begin(), name.end(), wanted.begin(), wanted.end(), same) != name.end();
}

/// The first GPU that matches, or else the first device that does. `choices` gets a line for every device.
cl::Device choose_device(const std::string& wanted_platform, const std::string& wanted_device,
                         std::string& choices) {
    std::vector<cl::Platform> platforms;
    if (cl_uint count = 0; clGetPlatformIDs(0, nullptr, &count) == CL_SUCCESS && count > 0)
        cl::Platform::get(&platforms);
    cl::Device chosen;
    for (std::size_t p = 0; p < platforms.size(); ++p) {
        const std::string platform =
            platforms[p].getInfo<CL_PLATFORM_NAME>() + ", " + platforms[p].getInfo<CL_PLATFORM_VERSION>();
        std::vector<cl::Device> devices;
        platforms[p].getDevices(CL_DEVICE_TYPE_ALL, &devices);
        for (std::size_t d = 0; d < devices.size(); ++d) {
            const cl_device_type type = devices[d].getInfo<CL_DEVICE_TYPE>();
            const bool gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
            const std::string name = devices[d].getInfo<CL_DEVICE_NAME>() +
                                     (gpu                                ? " (gpu)"
                                      : (type & CL_DEVICE_TYPE_CPU) != 0 ? " (cpu)"
                                                                         : " (accelerator)");
            choices +=
                "  --platform " + std::to_string(p) + " --device " + std::to_string(d) + "   " + name + '\n';
            if (!matches(wanted_platform, p, platform) || !matches(wanted_device, d, name)) continue;
            if (gpu) return devices[d];
            if (chosen() == nullptr) chosen = devices[d];
        }
    }
    return chosen;
}

}  // namespace

int main(int argc, char** argv) try {
    std::string wanted_platform, wanted_device;
    for (int i = 1; i < argc; i += 2) {
        const std::string option = argv[i];
        if (i + 1 == argc || (option != "--platform" && option != "--device")) {
            std::fputs(usage, option == "--help" ? stdout : stderr);
            return option == "--help" ? 0 : 2;
        }
        (option == "--platform" ? wanted_platform : wanted_device) = argv[i + 1];
    }

    std::string choices;
    const cl::Device device = choose_device(wanted_platform, wanted_device, choices);
    if (choices.empty()) {
        std::fputs("add: no OpenCL driver was found. Install your GPU's, or PoCL (Debian: pocl-opencl-icd)\n",
                   stderr);
        return 3;
    }
    if (device() == nullptr) {
        std::fprintf(stderr, "add: no OpenCL device matches. Choose one of:\n%s", choices.c_str());
        return 2;
    }
    std::printf("device:  %s\n", device.getInfo<CL_DEVICE_NAME>().c_str());

    const cl::Context context(device);
    cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
    const cl::Program program(context, source);
    program.build();
    bool right = add_buffers(context, queue, program);
    if (device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_TRUE) {
        right &= add_images(context, queue, program);
    } else {
        std::puts("images:  skipped, because this device has none");
    }
    return right ? 0 : 1;
} catch (const cl::BuildError& error) {
    for (const auto& [device, log] : error.getBuildLog())
        std::fprintf(stderr, "add: the kernels did not build:\n%s\n", log.c_str());
    return 1;
} catch (const cl::Error& error) {
    std::fprintf(stderr, "add: %s failed with OpenCL error %d\n", error.what(), error.err());
    return 1;
}
