# find_package(clgl) defines clgl::clgl, the library, and clgl::layer, the sharing layer.
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
include("${CMAKE_CURRENT_LIST_DIR}/clgl-targets.cmake")
