// OpenCL's handle types, declared as <CL/cl.h> declares them. clgl's headers include no OpenCL or GL
// header, so the choice of header, version and loader stays with the program.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier)
using cl_command_queue = struct _cl_command_queue*;
using cl_context = struct _cl_context*;
using cl_device_id = struct _cl_device_id*;
using cl_event = struct _cl_event*;
using cl_kernel = struct _cl_kernel*;
using cl_mem = struct _cl_mem*;
using cl_sampler = struct _cl_sampler*;
// NOLINTEND(bugprone-reserved-identifier)
