// Every OpenCL function that the layer touches, each with its number of parameters.
#pragma once

// The functions of cl_khr_gl_sharing and cl_khr_gl_event, which programs may also look up by name.
#define CLGL_SHARING_FUNCTIONS(X)    \
    X(clCreateEventFromGLsyncKHR, 3) \
    X(clCreateFromGLBuffer, 4)       \
    X(clCreateFromGLRenderbuffer, 4) \
    X(clCreateFromGLTexture, 6)      \
    X(clCreateFromGLTexture2D, 6)    \
    X(clCreateFromGLTexture3D, 6)    \
    X(clEnqueueAcquireGLObjects, 6)  \
    X(clEnqueueReleaseGLObjects, 6)  \
    X(clGetGLContextInfoKHR, 5)      \
    X(clGetGLObjectInfo, 3)          \
    X(clGetGLTextureInfo, 5)

// Each has a function of the same name in namespace `hook`.
#define CLGL_HOOKED_FUNCTIONS(X)                   \
    CLGL_SHARING_FUNCTIONS(X)                      \
    X(clCreateContext, 6)                          \
    X(clCreateContextFromType, 5)                  \
    X(clCreateUserEvent, 2)                        \
    X(clGetContextInfo, 5)                         \
    X(clGetDeviceInfo, 5)                          \
    X(clGetEventInfo, 5)                           \
    X(clGetEventProfilingInfo, 5)                  \
    X(clGetExtensionFunctionAddress, 1)            \
    X(clGetExtensionFunctionAddressForPlatform, 2) \
    X(clGetMemObjectInfo, 5)                       \
    X(clGetPlatformInfo, 5)                        \
    X(clReleaseEvent, 1)                           \
    X(clRetainEvent, 1)                            \
    X(clSetUserEventStatus, 2)

// Commands that can change a CL_MEM_READ_ONLY object, which is their last cl_mem parameter.
#define CLGL_WRITING_FUNCTIONS(X)    \
    X(clEnqueueCopyBuffer, 9)        \
    X(clEnqueueCopyBufferRect, 13)   \
    X(clEnqueueCopyBufferToImage, 9) \
    X(clEnqueueCopyImage, 9)         \
    X(clEnqueueCopyImageToBuffer, 9) \
    X(clEnqueueFillBuffer, 9)        \
    X(clEnqueueFillImage, 8)         \
    X(clEnqueueMapBuffer, 10)        \
    X(clEnqueueMapImage, 12)         \
    X(clEnqueueWriteBuffer, 9)       \
    X(clEnqueueWriteBufferRect, 14)  \
    X(clEnqueueWriteImage, 11)

#define CLGL_OVERRIDDEN_FUNCTIONS(X) CLGL_HOOKED_FUNCTIONS(X) CLGL_WRITING_FUNCTIONS(X)

// The layer only calls these. Under a loader without layers, any that is not listed is null in `driver`.
#define CLGL_CALLED_FUNCTIONS(X)           \
    X(clCreateBuffer, 5)                   \
    X(clCreateBufferWithProperties, 6)     \
    X(clCreateCommandQueue, 4)             \
    X(clCreateImage, 6)                    \
    X(clEnqueueBarrierWithWaitList, 4)     \
    X(clEnqueueMarkerWithWaitList, 4)      \
    X(clEnqueueReadBuffer, 9)              \
    X(clEnqueueReadImage, 11)              \
    X(clEnqueueUnmapMemObject, 6)          \
    X(clFinish, 1)                         \
    X(clFlush, 1)                          \
    X(clGetCommandQueueInfo, 5)            \
    X(clGetDeviceIDs, 5)                   \
    X(clGetPlatformIDs, 3)                 \
    X(clGetSupportedImageFormats, 6)       \
    X(clReleaseCommandQueue, 1)            \
    X(clReleaseContext, 1)                 \
    X(clReleaseMemObject, 1)               \
    X(clRetainMemObject, 1)                \
    X(clSetContextDestructorCallback, 3)   \
    X(clSetEventCallback, 4)               \
    X(clSetMemObjectDestructorCallback, 3) \
    X(clWaitForEvents, 2)
