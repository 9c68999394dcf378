// Prints what a program that wants only a GPU finds, by each of the ways to look for one.
#include <CL/cl.h>

#include <array>
#include <cstdio>

int main() {
    cl_uint platform_count = 0;
    cl_platform_id platform = nullptr;
    if (clGetPlatformIDs(1, &platform, &platform_count) != CL_SUCCESS) return std::puts("no platform") < 0;
    const auto count = [&](cl_device_type type) {
        cl_uint found = 0;
        return clGetDeviceIDs(platform, type, 0, nullptr, &found) == CL_SUCCESS ? found : 0;
    };
    cl_device_id device = nullptr;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, nullptr);
    cl_device_type type = 0;
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof(type), &type, nullptr);
    std::array<char, 256> name{};
    clGetDeviceInfo(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_GPU, nullptr, nullptr, &status);
    std::printf("devices %u, gpus %u, cpus %u, is gpu %d, context %d, %s\n", count(CL_DEVICE_TYPE_ALL),
                count(CL_DEVICE_TYPE_GPU), count(CL_DEVICE_TYPE_CPU), type == CL_DEVICE_TYPE_GPU, status,
                name.data());
    if (status == CL_SUCCESS) clReleaseContext(context);
}
