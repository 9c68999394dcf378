// Points icd::driver at the loader, for code above it.
#include <bit>
#include <mutex>

#include "cl_devices.hpp"
#include "icd.hpp"

namespace clgl::icd {
namespace {

/// The loader's own export may be missing, or belong to another platform, so look the function up.
cl_int CL_API_CALL ask_named_platform(const cl_context_properties* properties, cl_gl_context_info name,
                                      size_t size, void* value, size_t* size_ret) {
    const cl_context_properties* pair = properties;
    while (pair[0] != 0 && pair[0] != CL_CONTEXT_PLATFORM) pair += 2;
    if (pair[0] == 0) return CL_INVALID_PLATFORM;
    const auto query =
        reinterpret_cast<decltype(&ask_named_platform)>(clGetExtensionFunctionAddressForPlatform(
            std::bit_cast<cl_platform_id>(pair[1]), "clGetGLContextInfoKHR"));
    return query != nullptr ? query(properties, name, size, value, size_ret) : CL_INVALID_OPERATION;
}

}  // namespace

void use_loader() {
    static std::once_flag once;
    std::call_once(once, [] {
        // Only OpenCL 1.2, because older loaders, such as that of ROCm 6.1, lack later functions.
        driver.clCreateBuffer = clCreateBuffer;
        driver.clCreateCommandQueue = clCreateCommandQueue;
        driver.clCreateContext = clCreateContext;
        driver.clCreateFromGLBuffer = clCreateFromGLBuffer;
        driver.clCreateFromGLRenderbuffer = clCreateFromGLRenderbuffer;
        driver.clCreateFromGLTexture = clCreateFromGLTexture;
        driver.clCreateImage = clCreateImage;
        driver.clCreateSubBuffer = clCreateSubBuffer;
        driver.clCreateUserEvent = clCreateUserEvent;
        driver.clEnqueueAcquireGLObjects = clEnqueueAcquireGLObjects;
        driver.clEnqueueBarrierWithWaitList = clEnqueueBarrierWithWaitList;
        driver.clEnqueueCopyBuffer = clEnqueueCopyBuffer;
        driver.clEnqueueCopyImage = clEnqueueCopyImage;
        driver.clEnqueueMapBuffer = clEnqueueMapBuffer;
        driver.clEnqueueMapImage = clEnqueueMapImage;
        driver.clEnqueueMarkerWithWaitList = clEnqueueMarkerWithWaitList;
        driver.clEnqueueReadBuffer = clEnqueueReadBuffer;
        driver.clEnqueueReadImage = clEnqueueReadImage;
        driver.clEnqueueReleaseGLObjects = clEnqueueReleaseGLObjects;
        driver.clEnqueueUnmapMemObject = clEnqueueUnmapMemObject;
        driver.clEnqueueWriteBuffer = clEnqueueWriteBuffer;
        driver.clEnqueueWriteImage = clEnqueueWriteImage;
        driver.clFinish = clFinish;
        driver.clFlush = clFlush;
        driver.clGetCommandQueueInfo = clGetCommandQueueInfo;
        driver.clGetContextInfo = clGetContextInfo;
        driver.clGetDeviceIDs = clGetDeviceIDs;
        driver.clGetDeviceInfo = clGetDeviceInfo;
        driver.clGetEventInfo = clGetEventInfo;
        driver.clGetExtensionFunctionAddressForPlatform = clGetExtensionFunctionAddressForPlatform;
        driver.clGetImageInfo = clGetImageInfo;
        driver.clGetMemObjectInfo = clGetMemObjectInfo;
        driver.clGetPlatformIDs = clGetPlatformIDs;
        driver.clGetPlatformInfo = clGetPlatformInfo;
        driver.clGetSupportedImageFormats = clGetSupportedImageFormats;
        driver.clReleaseCommandQueue = clReleaseCommandQueue;
        driver.clReleaseContext = clReleaseContext;
        driver.clReleaseEvent = clReleaseEvent;
        driver.clReleaseMemObject = clReleaseMemObject;
        driver.clRetainCommandQueue = clRetainCommandQueue;
        driver.clRetainContext = clRetainContext;
        driver.clRetainEvent = clRetainEvent;
        driver.clRetainMemObject = clRetainMemObject;
        driver.clSetEventCallback = clSetEventCallback;
        driver.clSetMemObjectDestructorCallback = clSetMemObjectDestructorCallback;
        driver.clSetUserEventStatus = clSetUserEventStatus;
        driver.clWaitForEvents = clWaitForEvents;
        driver.clGetGLContextInfoKHR = ask_named_platform;
    });
}

}  // namespace clgl::icd
