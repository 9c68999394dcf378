#include "loader_interface.hpp"

#include <CL/cl_layer.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "driver.hpp"

namespace clgl::layer {
namespace {

std::atomic<bool> taken_by_loader = false;

}  // namespace

bool loaded_as_layer() {
    return taken_by_loader;
}

}  // namespace clgl::layer

extern "C" {

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void* param_value,
                      size_t* param_value_size_ret) {
    const clgl::layer::Reply reply{param_value_size, param_value, param_value_size_ret};
    if (param_name == CL_LAYER_API_VERSION)
        return reply.value<cl_layer_api_version>(CL_LAYER_API_VERSION_100);
    return param_name == CL_LAYER_NAME ? reply.text(clgl::layer::layer_name()) : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch, cl_uint* num_entries_ret,
                   const cl_icd_dispatch** layer_dispatch_ret) {
    using namespace clgl::layer;
    if (target_dispatch == nullptr || num_entries_ret == nullptr || layer_dispatch_ret == nullptr) {
        return CL_INVALID_VALUE;
    }
    *num_entries_ret = std::min<cl_uint>(num_entries, sizeof(cl_icd_dispatch) / sizeof(void*));
    std::memcpy(&driver, target_dispatch, *num_entries_ret * sizeof(void*));
    *layer_dispatch_ret = &hook_table();
    taken_by_loader = true;
    return CL_SUCCESS;
}

/// Khronos's loader calls this one in place of clInitLayer.
cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                                 cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret,
                                 const cl_properties* /*properties*/) {
    return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
}
