// The queries by which a program tells the sharing layer's answers from the driver's own.
#pragma once

#include <CL/cl.h>

namespace clgl {

/// Listed in CL_PLATFORM_EXTENSIONS wherever the layer is loaded. Only then are these queries valid.
inline constexpr const char* sharing_layer_extension = "cl_clgl_sharing_layer";

/// A cl_bool. For clGetContextInfo: the layer, not the driver, shares for this context.
/// For clGetGLContextInfoKHR: the layer, not the driver, answers for this platform and GL context.
inline constexpr cl_uint query_sharing_emulated = 0x7C10;

/// A string for clGetDeviceInfo: CL_DEVICE_EXTENSIONS as the driver itself lists them.
inline constexpr cl_device_info query_driver_extensions = 0x7C11;

/// A cl_ulong for clGetContextInfo: the bytes that the layer has copied for this context so far.
inline constexpr cl_context_info query_bytes_copied = 0x7C12;

/// A context property, with the value 1: the program itself steers round the defects of known_defects.hpp.
/// Without it, the layer shares in place of a driver whose sharing has any.
inline constexpr cl_context_properties property_avoids_defects = 0x7C20;

/// For the doctor on Windows. If this variable names a driver's DLL, the layer lists only its platforms.
inline constexpr const char* only_driver_variable = "CLGL_ONLY_DRIVER";

}  // namespace clgl
