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
    X(clCloneKernel, 2)                            \
    X(clCreateCommandQueue, 4)                     \
    X(clCreateCommandQueueWithProperties, 4)       \
    X(clCreateContext, 6)                          \
    X(clCreateContextFromType, 5)                  \
    X(clCreateImage, 6)                            \
    X(clCreateImageWithProperties, 7)              \
    X(clCreateSubBuffer, 5)                        \
    X(clCreateUserEvent, 2)                        \
    X(clEnqueueBarrier, 1)                         \
    X(clEnqueueMarker, 2)                          \
    X(clEnqueueNativeKernel, 10)                   \
    X(clEnqueueWaitForEvents, 3)                   \
    X(clFinish, 1)                                 \
    X(clGetContextInfo, 5)                         \
    X(clGetDeviceIDs, 5)                           \
    X(clGetDeviceInfo, 5)                          \
    X(clGetEventInfo, 5)                           \
    X(clGetEventProfilingInfo, 5)                  \
    X(clGetExtensionFunctionAddress, 1)            \
    X(clGetExtensionFunctionAddressForPlatform, 2) \
    X(clGetMemObjectInfo, 5)                       \
    X(clGetPlatformIDs, 3)                         \
    X(clGetPlatformInfo, 5)                        \
    X(clReleaseCommandQueue, 1)                    \
    X(clReleaseContext, 1)                         \
    X(clReleaseEvent, 1)                           \
    X(clReleaseKernel, 1)                          \
    X(clReleaseMemObject, 1)                       \
    X(clRetainCommandQueue, 1)                     \
    X(clRetainContext, 1)                          \
    X(clRetainEvent, 1)                            \
    X(clRetainMemObject, 1)                        \
    X(clSetEventCallback, 4)                       \
    X(clSetKernelArg, 4)                           \
    X(clSetUserEventStatus, 2)                     \
    X(clWaitForEvents, 2)

// The other commands, by their CommandKind. Each has a wait list and an event.
#define CLGL_WRITE_COMMANDS(X)       \
    X(clEnqueueCopyBuffer, 9)        \
    X(clEnqueueCopyBufferRect, 13)   \
    X(clEnqueueCopyBufferToImage, 9) \
    X(clEnqueueCopyImage, 9)         \
    X(clEnqueueCopyImageToBuffer, 9) \
    X(clEnqueueFillBuffer, 9)        \
    X(clEnqueueFillImage, 8)         \
    X(clEnqueueWriteBuffer, 9)       \
    X(clEnqueueWriteBufferRect, 14)  \
    X(clEnqueueWriteImage, 11)
#define CLGL_MAP_COMMANDS(X)  \
    X(clEnqueueMapBuffer, 10) \
    X(clEnqueueMapImage, 12)
#define CLGL_UNMAP_COMMANDS(X) X(clEnqueueUnmapMemObject, 6)
#define CLGL_MARKER_COMMANDS(X) X(clEnqueueMarkerWithWaitList, 4)
#define CLGL_BARRIER_COMMANDS(X) X(clEnqueueBarrierWithWaitList, 4)
#define CLGL_OTHER_COMMANDS(X)       \
    X(clEnqueueMigrateMemObjects, 7) \
    X(clEnqueueNDRangeKernel, 9)     \
    X(clEnqueueReadBuffer, 9)        \
    X(clEnqueueReadBufferRect, 14)   \
    X(clEnqueueReadImage, 11)        \
    X(clEnqueueSVMFree, 8)           \
    X(clEnqueueSVMMap, 8)            \
    X(clEnqueueSVMMemFill, 8)        \
    X(clEnqueueSVMMemcpy, 8)         \
    X(clEnqueueSVMMigrateMem, 8)     \
    X(clEnqueueSVMUnmap, 5)          \
    X(clEnqueueTask, 5)

#define CLGL_OVERRIDDEN_FUNCTIONS(X) \
    CLGL_HOOKED_FUNCTIONS(X)         \
    CLGL_WRITE_COMMANDS(X)           \
    CLGL_MAP_COMMANDS(X)             \
    CLGL_UNMAP_COMMANDS(X)           \
    CLGL_MARKER_COMMANDS(X)          \
    CLGL_BARRIER_COMMANDS(X)         \
    CLGL_OTHER_COMMANDS(X)

// The layer only calls these. Under a loader without layers, any that is not listed is null in `driver`.
#define CLGL_CALLED_FUNCTIONS(X)     \
    X(clCreateBuffer, 5)             \
    X(clFlush, 1)                    \
    X(clGetCommandQueueInfo, 5)      \
    X(clGetImageInfo, 5)             \
    X(clGetKernelArgInfo, 6)         \
    X(clGetKernelInfo, 5)            \
    X(clGetSupportedImageFormats, 6) \
    X(clSetMemObjectDestructorCallback, 3)
